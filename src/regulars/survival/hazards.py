"""Monthly hazards: a baseline per billing cycle, multiplied by each subscriber's hazard ratio.

The ratio is 1 for the rule and constant for Cox. The boosted ratio also varies by tenure band.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regulars.ml.boosting import BoostedTrees, fit_trees
from regulars.ml.serialization import storable
from regulars.survival.cox import Cox
from regulars.survival.metrics import sum_risk_sets
from regulars.survival.terms import Terms

RULE, COX, BOOSTED = "Kaplan-Meier by billing cycle", "Cox", "boosted hazard"
BAND_STARTS = np.array([0, 2, 4, 7, 13, 25, 49])
FORECAST_MONTHS = 120
# Each month's hazard is shrunk to its cycle's long-run rate, with a prior weight of this many subscribers.
PRIOR_SUBSCRIBERS = 10


@dataclass(frozen=True)
class Spells:
    values: np.ndarray
    billing_months: np.ndarray
    months: np.ndarray
    has_ended: np.ndarray

    def take(self, rows: np.ndarray) -> Spells:
        return Spells(self.values[rows], self.billing_months[rows], self.months[rows], self.has_ended[rows])


@storable
@dataclass(frozen=True)
class Baseline:
    cycles: np.ndarray
    hazards: np.ndarray
    """A row per cycle, and a last one for any other; a column per month of tenure."""

    @classmethod
    def fit(cls, spells: Spells, ratios: np.ndarray) -> Self:
        cycles, month = np.unique(spells.billing_months), np.arange(spells.months.max() + FORECAST_MONTHS + 2)
        overall_rate = (spells.has_ended.sum() + 0.5) / (spells.months.sum() + len(spells.months) + 1)
        hazards = []
        for cycle in [*cycles, None]:
            rows = (spells.billing_months == cycle) | (cycle is None)
            months = spells.months[rows]
            event_counts = np.bincount(months, spells.has_ended[rows], len(month))
            at_risk = sum_risk_sets(np.bincount(months, minlength=len(month)))
            banded = np.array([sum_risk_sets(np.bincount(months, band[rows], len(month))) for band in ratios.T])
            mean_ratio = (banded[_get_band(month), month] + 1e-9 * ratios[rows, -1].mean()) / (at_risk + 1e-9)
            is_renewal, prior_rate = (month % (cycle or 1) == 0) & (month > 0), np.zeros(len(month))
            for phase in (is_renewal, ~is_renewal):
                is_late = phase & (month >= np.median(months))
                default_rate = overall_rate * ((cycle or 1) if phase is is_renewal else 0.1)
                late_events = event_counts[is_late].sum() + min(default_rate, 0.5)
                prior_rate[phase] = late_events / (at_risk[is_late].sum() + 1)
            rate = (event_counts + PRIOR_SUBSCRIBERS * prior_rate) / (at_risk + PRIOR_SUBSCRIBERS)
            hazards.append(-np.log1p(-rate) / mean_ratio)
        return cls(cycles, np.array(hazards))

    def sum_hazard_by_band(self, billing_months: np.ndarray, months: np.ndarray) -> np.ndarray:
        """Each subscriber's cumulative baseline hazard per tenure band, up to and including `months`."""
        month = np.arange(self.hazards.shape[1])
        totals = (self.hazards[..., None] * np.eye(len(BAND_STARTS))[_get_band(month)]).cumsum(axis=1)
        cycle = np.where(np.isin(billing_months, self.cycles), np.searchsorted(self.cycles, billing_months), -1)
        return np.asarray(totals[cycle, months.clip(max=month[-1])])


@storable
@dataclass(frozen=True)
class HazardModel:
    baseline: Baseline
    terms: Terms | None = None
    cox: Cox | None = None
    trees: BoostedTrees | None = None

    @classmethod
    def fit(cls, method: str, spells: Spells, terms: Terms | None) -> HazardModel:
        baseline = Baseline.fit(spells, np.ones((len(spells.months), len(BAND_STARTS))))
        if method == RULE or terms is None:
            return cls(baseline)
        x = terms.standardise_values(spells.values)
        cox = Cox.fit(x, spells.months, spells.has_ended) if method == COX else None
        trees = _fit_boosted_ratios(x, spells, baseline) if method == BOOSTED else None
        ratios = cls(baseline, terms, cox, trees).predict_ratios(spells.values)
        return cls(Baseline.fit(spells, ratios), terms, cox, trees)

    def predict_ratios(self, values: np.ndarray) -> np.ndarray:
        bands = np.ones(len(BAND_STARTS))
        if self.terms is None:
            return np.outer(np.ones(len(values)), bands)
        x = self.terms.standardise_values(values)
        if self.trees is not None:
            log_ratios = [self.trees.predict_raw(np.insert(x, 0, band, axis=1)) for band in range(len(bands))]
            return np.asarray(np.exp(np.hstack(log_ratios)))
        assert self.cox is not None
        return np.outer(np.exp((x @ self.cox.coefficients).clip(-8, 8)), bands)

    def predict_cumulative_hazard(self, spells: Spells, ratios: np.ndarray, months: np.ndarray) -> np.ndarray:
        return np.asarray((self.baseline.sum_hazard_by_band(spells.billing_months, months) * ratios).sum(axis=1))


def _fit_boosted_ratios(x: np.ndarray, spells: Spells, baseline: Baseline) -> BoostedTrees:
    """Poisson regression of observed on expected events, with one row per tenure band that a spell reached."""
    expected = baseline.sum_hazard_by_band(spells.billing_months, spells.months)
    row, band = np.nonzero(expected)
    ended = spells.has_ended[row] & (_get_band(spells.months)[row] == band)
    return fit_trees(
        np.column_stack([band, x[row]]),
        ended / expected[row, band],
        expected[row, band],
        objective="poisson",
        num_iterations=60,
        learning_rate=0.12,
        max_depth=3,
        min_data_in_leaf=100,
        lambda_l2=30,
    )


def _get_band(months: np.ndarray) -> np.ndarray:
    return np.searchsorted(BAND_STARTS, months, side="right") - 1
