"""Cox's proportional hazards, with Efron's correction for ties, by Newton's method.

Tenures are whole months, so risk sets are cumulative sums, and each iteration is one pass over the rows.
"""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse
from scipy.stats import chi2, rankdata

from regulars.ml.serialization import storable
from regulars.survival.metrics import sum_risk_sets

# The L2 penalty on standardised terms. It keeps the fit finite if a category has no events.
RIDGE_PENALTY = 1e-3
MAX_ITERATIONS = 40


@dataclass(frozen=True)
class PartialLikelihood:
    value: float
    gradient: np.ndarray
    information: np.ndarray
    risk_set_means: np.ndarray

    @classmethod
    def from_coefficients(
        cls, coefficients: np.ndarray, x: np.ndarray, months: np.ndarray, has_ended: np.ndarray
    ) -> Self:
        scores = (x @ coefficients).clip(-30, 30)
        risk, event_counts = np.exp(scores), np.bincount(months, has_ended).astype(int)
        by_month = sparse.csr_matrix((risk, (months, np.arange(len(x)))))
        event_risk = by_month.multiply(has_ended).tocsr()
        at_risk, at_risk_x = (sum_risk_sets(total) for total in (by_month @ np.ones(len(x)), by_month @ x))
        tied, tied_x = event_risk @ np.ones(len(x)), event_risk @ x

        # Efron: for the j-th of a month's d events, j / d of the tied risk is removed from the risk set.
        month = np.repeat(np.arange(len(event_counts)), event_counts)
        removed_share = (np.arange(len(month)) - (event_counts.cumsum() - event_counts)[month]) / event_counts[month]
        inverse = 1 / (at_risk[month] - removed_share * tied[month])
        means = (at_risk_x[month] - removed_share[:, None] * tied_x[month]) * inverse[:, None]
        hazard_increments, tie_corrections = (
            np.bincount(month, weights, len(event_counts)) for weights in (inverse, removed_share * inverse)
        )
        exposure = risk * (hazard_increments.cumsum()[months] - has_ended * tie_corrections[months])
        return cls(
            scores @ has_ended + np.log(inverse).sum() - RIDGE_PENALTY * coefficients @ coefficients / 2,
            (has_ended - exposure) @ x - RIDGE_PENALTY * coefficients,
            (x.T * exposure) @ x - means.T @ means + RIDGE_PENALTY * np.eye(x.shape[1]),
            at_risk_x / at_risk[:, None],
        )


@storable
@dataclass(frozen=True)
class Cox:
    coefficients: np.ndarray
    standard_errors: np.ndarray
    proportionality_p_values: np.ndarray

    @classmethod
    def fit(cls, x: np.ndarray, months: np.ndarray, has_ended: np.ndarray) -> Self:
        """`x` is standardised."""
        coefficients = np.zeros(x.shape[1])
        evaluate_likelihood = partial(PartialLikelihood.from_coefficients, x=x, months=months, has_ended=has_ended)
        current = evaluate_likelihood(coefficients)
        for _ in range(MAX_ITERATIONS):
            step = np.linalg.solve(current.information, current.gradient)
            if step @ current.gradient < 1e-9:
                break
            while (trial := evaluate_likelihood(coefficients + step)).value < current.value - 1e-6:
                step /= 2
            coefficients, current = coefficients + step, trial

        # Grambsch and Therneau's test for a trend of the scaled Schoenfeld residuals with the rank of time.
        covariance, event_months = np.linalg.inv(current.information), months[has_ended]
        residuals = x[has_ended] - current.risk_set_means[event_months]
        time = rankdata(event_months) - (len(event_months) + 1) / 2
        statistic = (
            len(event_months) * (time @ residuals @ covariance) ** 2 / (covariance.diagonal() * max(time @ time, 1))
        )
        return cls(coefficients, np.sqrt(covariance.diagonal()), chi2.sf(statistic, 1))
