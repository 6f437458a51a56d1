"""Gamma-Gamma (Fader, Hardie and Lee, 2005): a purchase is worth Gamma(p, v), and v varies as Gamma(q, gamma)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import digamma, gammaln

from regulars.ml.likelihood import maximise_likelihood


@dataclass(frozen=True)
class GammaGamma:
    p: float
    q: float
    gamma: float

    @classmethod
    def fit(cls, purchases: np.ndarray, spend: np.ndarray, customer_counts: np.ndarray, min_q: float = 0.0) -> Self:
        """From positive mean spends. The population's mean is finite only where q exceeds 1."""
        frequencies = np.bincount(purchases, customer_counts)[1:]
        counts, total = np.arange(1, len(frequencies) + 1), purchases * spend
        log_total = np.log(total)

        def compute_objective(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            p, q, gamma = parameters + np.array([0, min_q, 0])
            log_sum = np.log(total + gamma)
            p_term = customer_counts @ (purchases * (log_total - log_sum))
            q_term = customer_counts @ (np.log(gamma) - log_sum)
            value = frequencies @ (gammaln(p * counts + q) - gammaln(p * counts) - gammaln(q)) + p * p_term + q * q_term
            gradient = [
                frequencies @ (counts * (digamma(p * counts + q) - digamma(p * counts))) + p_term,
                frequencies @ (digamma(p * counts + q) - digamma(q)) + q_term,
                customer_counts @ (q / gamma - (p * purchases + q) / (total + gamma)),
            ]
            return float(value), np.array(gradient)

        geometric_mean = np.exp(np.average(np.log(spend), weights=customer_counts))
        p, q, gamma = maximise_likelihood(compute_objective, np.array([3, 3, geometric_mean]), customer_counts.sum())
        return cls(p, q + min_q, gamma)
