"""BG/NBD (Fader, Hardie and Lee, 2005), and its modified form (Batislam, Denizel and Filiztekin, 2007).

A customer buys at a Poisson rate drawn from Gamma(r, alpha), and drops out after a purchase with a probability drawn
from Beta(a, b). The modified form also allows dropout after the first purchase. Time is in weeks. With x repeat
purchases, the last at age t, n dropout opportunities and age T, the odds of having dropped out are

    a / (b + n - 1) * ((alpha + T) / (alpha + t)) ^ (r + x).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from scipy.special import betaln, digamma, expit, gammaln

from regulars.ml.likelihood import maximise_likelihood

DAYS_PER_WEEK = 7


@dataclass(frozen=True)
class PurchaseHistories:
    repeats: np.ndarray
    last_purchase_age: np.ndarray
    age: np.ndarray

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        repeats, last, age = (table[name].to_numpy() for name in ("repeat_days", "age_at_last_purchase", "age"))
        return cls(repeats.astype(np.float64), last / DAYS_PER_WEEK, age / DAYS_PER_WEEK)


@dataclass(frozen=True)
class BgNbd:
    r: float
    alpha: float
    a: float
    b: float
    has_initial_dropout: bool

    @classmethod
    def fit(cls, histories: PurchaseHistories, customer_counts: np.ndarray, has_initial_dropout: bool) -> Self:
        """`customer_counts` holds the number of customers with each history."""

        def compute_objective(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            r, alpha, a, b = parameters
            return cls(r, alpha, a, b, has_initial_dropout).compute_log_likelihood(histories, customer_counts)

        weeks_per_purchase = (customer_counts @ histories.age + 10) / (customer_counts @ histories.repeats + 1)
        r, alpha, a, b = maximise_likelihood(
            compute_objective, np.array([1, weeks_per_purchase, 1, 4]), customer_counts.sum()
        )
        return cls(r, alpha, a, b, has_initial_dropout)

    def compute_log_likelihood(
        self, histories: PurchaseHistories, customer_counts: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """The value, and its gradient in r, alpha, a and b."""
        r, alpha, a, b, x = self.r, self.alpha, self.a, self.b, histories.repeats
        # The special functions depend on x alone, which has few values.
        frequencies = np.bincount(x.astype(np.int64), customer_counts)
        counts = np.arange(len(frequencies))
        dropout_opportunities = counts + self.has_initial_dropout
        log_odds = self._compute_dropout_log_odds(histories)
        current_scale = alpha + histories.age
        last_purchase_scale = alpha + histories.last_purchase_age
        dropout_counts = customer_counts * expit(log_odds)
        value = frequencies @ (
            gammaln(r + counts) - gammaln(r) + betaln(a, b + dropout_opportunities) - betaln(a, b)
        ) + customer_counts @ (r * np.log(alpha) - (r + x) * np.log(current_scale) + np.logaddexp(0, log_odds))
        shared = frequencies @ (digamma(a + b) - digamma(a + b + dropout_opportunities))
        gradient = [
            frequencies @ (digamma(r + counts) - digamma(r))
            + customer_counts @ np.log(alpha / current_scale)
            + dropout_counts @ np.log(current_scale / last_purchase_scale),
            customer_counts @ (r / alpha - (r + x) / current_scale)
            + dropout_counts @ ((r + x) * (1 / current_scale - 1 / last_purchase_scale)),
            shared + dropout_counts.sum() / a,
            shared
            + frequencies @ (digamma(b + dropout_opportunities) - digamma(b))
            - dropout_counts @ (1 / self._compute_posterior_b(x)),
        ]
        return float(value), np.array(gradient)

    def _compute_posterior_b(self, repeats: np.ndarray) -> np.ndarray:
        posterior_b: np.ndarray = self.b + np.maximum(repeats + self.has_initial_dropout - 1, 0)
        return posterior_b

    def _compute_dropout_log_odds(self, histories: PurchaseHistories) -> np.ndarray:
        x = histories.repeats
        log_scale_ratio = np.log((self.alpha + histories.age) / (self.alpha + histories.last_purchase_age))
        log_odds = np.log(self.a / self._compute_posterior_b(x)) + (self.r + x) * log_scale_ratio
        return np.asarray(np.where(x + self.has_initial_dropout > 0, log_odds, -np.inf))
