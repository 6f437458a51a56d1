"""Regularised maximum likelihood estimation, with a finite result for any data."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

# The standard deviation of a normal prior on the log of each parameter. It shifts a well-determined estimate by far
# less than its standard error, and bounds one that would diverge, as when no customer churns.
PRIOR_SCALE = 4.0
MAX_LOG_DISTANCE = 12.0
SIGNIFICANT_DIGITS = 7


def maximise_likelihood(
    log_likelihood: Callable[[np.ndarray], tuple[float, np.ndarray]],
    start: np.ndarray,
    row_count: float,
    prior_scale: float = PRIOR_SCALE,
) -> list[float]:
    """`log_likelihood` returns its value and gradient at positive parameters. The prior is centred on `start`."""
    prior_means = np.log(start)

    def compute_loss(log_parameters: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = log_likelihood(np.exp(log_parameters))
        z_scores = (log_parameters - prior_means) / prior_scale
        loss_gradient = z_scores / prior_scale - gradient * np.exp(log_parameters)
        return (z_scores @ z_scores / 2 - value) / row_count, loss_gradient / row_count

    bounds = [(mean - MAX_LOG_DISTANCE, mean + MAX_LOG_DISTANCE) for mean in prior_means]
    result = minimize(
        compute_loss, prior_means, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-13, "gtol": 1e-8}
    )
    return [float(f"{parameter:.{SIGNIFICANT_DIGITS}g}") for parameter in np.exp(result.x)]
