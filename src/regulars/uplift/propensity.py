"""Weights that make the treated and reference contacts of one comparison alike in all covariates.

A comparison that is consistent with random assignment is left unadjusted. Otherwise a logistic regression on strata
and spline terms estimates each contact's probability of treatment, e. Treated contacts get the overlap weight 1 - e
and reference contacts get e, which equalises the mean of every term in the two groups (Li, Morgan and Zaslavsky 2018).
Linear regressions on the same terms predict the outcomes, and SQL takes the variance from their residuals.
"""

from dataclasses import dataclass
from itertools import batched
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import chdtrc, expit
from sklearn.linear_model import LogisticRegression

from regulars.ml.encoding import CategoricalColumn, Column, NumericColumn, find_frequent_values, read_numbers
from regulars.ml.serialization import storable
from regulars.uplift.strata import Strata

MAX_CATEGORIES, MIN_ROWS_PER_CATEGORY = 200, 5
# Below every standardised value.
NULL_VALUE = -1e6
KNOT_QUANTILES = [0, 0.03, 0.12, 0.3, 0.5, 0.7, 0.88, 0.97]
MAX_TERMS, MIN_ROWS_PER_TERM = 200, 8
BLOCK_ROWS = 20_000
# A contact is outside the overlap where either group's probability is under MIN_PROPENSITY, and also under
# MIN_RELATIVE_PROPENSITY times the group's overall share.
MIN_PROPENSITY, MIN_RELATIVE_PROPENSITY = 0.02, 0.1
TRIMMING_ROUNDS = 4
MIN_EFFECTIVE_ROWS = 10
# Above this, the regressions nearly interpolate the few contacts that carry the weight.
MAX_MEAN_LEVERAGE = 0.5
# Above this, the terms still separate the weighted groups.
MAX_VARIANCE_INFLATION = 1.1
IMBALANCE_P_VALUE, WEAK_IMBALANCE_P_VALUE, SIGNIFICANCE_P_VALUE = 0.005, 0.2, 0.05
# In standard errors of the unadjusted effect.
MIN_BIAS = 0.25


@dataclass(frozen=True)
class Sample:
    """The contacts of one comparison. `values` has one column per entry of `columns`."""

    columns: list[Column]
    values: np.ndarray
    is_treated: np.ndarray
    converted: np.ndarray
    revenue: np.ndarray
    weight: np.ndarray

    @classmethod
    def from_table(cls, table: pa.Table, covariates: list[str], is_treated: np.ndarray) -> Self:
        columns: list[Column] = [
            CategoricalColumn(name, find_frequent_values(table[name], MIN_ROWS_PER_CATEGORY, MAX_CATEGORIES))
            if table[name].type in (pa.string(), pa.large_string())
            else NumericColumn.fit(name, read_numbers(table[name]))
            for name in covariates
            if pc.count_distinct(table[name], mode="all").as_py() > 1
        ]
        converted, revenue, weight = (
            np.nan_to_num(read_numbers(table[name])).astype(np.float64) for name in ("converted", "revenue", "weight")
        )
        return cls(columns, encode_covariates(columns, table), is_treated, converted, revenue, weight)

    def take(self, rows: np.ndarray) -> Sample:
        arrays = (self.values, self.is_treated, self.converted, self.revenue, self.weight)
        return Sample(self.columns, *(array[rows] for array in arrays))

    def count_smaller_group(self) -> int:
        return int(np.bincount(self.is_treated, minlength=2).min())


def encode_covariates(columns: list[Column], table: pa.Table) -> np.ndarray:
    """Category codes and standardised numbers, with NULL_VALUE for a null number."""
    values = np.empty((len(table), len(columns)), dtype=np.float32, order="F")
    for index, column in enumerate(columns):
        raw = column.read_values(table[column.name])
        is_numeric = isinstance(column, NumericColumn)
        values[:, index] = (
            np.where(np.isnan(raw), NULL_VALUE, column.encode_linear_features(raw)[0]) if is_numeric else raw
        )
    return values


@storable
@dataclass(frozen=True)
class Terms:
    """Regression terms: max(value - knot, 0) where `is_hinge`, and otherwise the indicator of value == knot."""

    columns: np.ndarray
    knots: np.ndarray
    is_hinge: np.ndarray

    @classmethod
    def from_sample(cls, sample: Sample) -> Self:
        terms: list[tuple[int, float, bool]] = []
        for index, (column, values) in enumerate(zip(sample.columns, sample.values.T, strict=True)):
            is_number = (values != NULL_VALUE) & isinstance(column, NumericColumn)
            terms += [(index, level, False) for level in np.unique(values[~is_number])]
            if is_number.any():
                knots = np.unique(np.quantile(values[is_number], KNOT_QUANTILES, method="lower"))
                terms += [(index, knot, True) for knot in knots]
        columns, knots, is_hinge = np.reshape(terms, (-1, 3)).T
        return cls(columns.astype(np.intp), knots.astype(np.float32), is_hinge > 0)

    def take(self, indexes: list[int]) -> Terms:
        return Terms(self.columns[indexes], self.knots[indexes], self.is_hinge[indexes])

    def encode(self, values: np.ndarray) -> np.ndarray:
        differences = values[:, self.columns] - self.knots
        return np.asarray(np.where(self.is_hinge, differences.clip(0), differences == 0), dtype=np.float64)


@storable
@dataclass(frozen=True)
class Adjustment:
    """The columns of `coefficients` predict the log odds of treatment, conversion and revenue."""

    columns: list[Column]
    strata: Strata
    terms: Terms
    is_mixed_stratum: np.ndarray
    propensity_range: np.ndarray
    # One row per trimming round: the log odds coefficients by which that round excluded contacts.
    trimming_coefficients: np.ndarray
    coefficients: np.ndarray
    # The mean overlap weight of the reference and the treated contacts.
    mean_weights: np.ndarray
    # Corrects the residual variance for the regressions' mean leverage, as the HC3 estimator does.
    variance_factor: float

    def predict(self, values: np.ndarray, is_treated: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each contact's weight, which is 0 outside the overlap, expected conversion and expected revenue."""
        strata, design = _encode_design(self.strata, self.terms, values)
        is_in_range = _is_in_range(expit(design @ self.trimming_coefficients.T), self.propensity_range).all(axis=1)
        log_odds, conversion, revenue = (design @ self.coefficients).T
        weight = np.abs(is_treated - expit(log_odds)) / self.mean_weights[is_treated.astype(np.intp)]
        return weight * (self.is_mixed_stratum[strata] & is_in_range), conversion, revenue


@dataclass(frozen=True)
class Assignment:
    """`method` is `unadjusted`, `adjusted` or `no overlap`. `confounders` names the columns that predict treatment."""

    method: str
    confounders: tuple[str, ...] = ()
    adjustment: Adjustment | None = None

    @property
    def variance_factor(self) -> float:
        return self.adjustment.variance_factor if self.adjustment else 1.0


def fit_assignment(sample: Sample) -> Assignment:
    if not sample.columns or not sample.count_smaller_group():
        return Assignment("unadjusted")
    terms = Terms.from_sample(sample)
    has_weights = np.ptp(sample.weight) > 0
    if has_weights and _is_balanced_by_weights(sample, terms):
        return Assignment("unadjusted")
    is_categorical = [isinstance(column, CategoricalColumn) for column in sample.columns]
    strata = Strata.fit(sample.values, is_categorical, sample.is_treated)
    stratum = strata.assign_strata(sample.values)
    treated_counts = np.bincount(stratum, sample.is_treated)
    is_mixed = (treated_counts > 0) & (treated_counts < np.bincount(stratum))
    confounders = [split.column for split in strata.splits]
    overlap, adjustment = sample.take(is_mixed[stratum]), None
    if row_count := len(overlap.values):
        covariance = _compute_covariance(overlap, terms)
        term_limit = min(MAX_TERMS, max(overlap.count_smaller_group() // MIN_ROWS_PER_TERM, 2))
        treatment, outcome = len(terms.knots), len(terms.knots) + 1
        outcome_terms = _select_terms(covariance, outcome, [treatment], row_count, term_limit)
        if not (has_weights or strata.splits or _is_biased(covariance, outcome_terms, row_count)):
            return Assignment("unadjusted")
        treatment_terms = _select_terms(covariance, treatment, [], row_count, term_limit)
        confounders = confounders or terms.columns[(treatment_terms or outcome_terms or [0])[:1]].tolist()
        adjustment = _fit_adjustment(sample, strata, is_mixed, terms.take(sorted({*treatment_terms, *outcome_terms})))
    names = tuple(dict.fromkeys(sample.columns[index].name for index in confounders))
    return Assignment("adjusted" if adjustment else "no overlap", names, adjustment)


def _is_balanced_by_weights(sample: Sample, terms: Terms) -> bool:
    """Whether the supplied inverse probabilities equalise the mean of every term, within sampling error."""
    totals = np.bincount(sample.is_treated, sample.weight)
    contrast = np.where(sample.is_treated, sample.weight / totals[1], -sample.weight / totals[0])
    for indexes in batched(range(len(terms.knots)), 50, strict=False):
        design = terms.take(list(indexes)).encode(sample.values)
        design -= design.mean(axis=0)
        # The sandwich variance is too small for a rare category that the group with large weights lacks by chance.
        variances = np.maximum(contrast**2 @ design**2, (contrast @ contrast) * design.var(axis=0)) + 1e-12
        if chdtrc(1, ((contrast @ design) ** 2 / variances).max()) * len(terms.knots) < IMBALANCE_P_VALUE:
            return False
    return True


def _compute_covariance(sample: Sample, terms: Terms) -> np.ndarray:
    """The covariance matrix of the terms, followed by treatment and conversion."""
    size = len(terms.knots) + 2
    products, sums = np.zeros((size, size)), np.zeros(size)
    for start in range(0, len(sample.values), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        block = np.column_stack([terms.encode(sample.values[rows]), sample.is_treated[rows], sample.converted[rows]])
        products += block.T @ block
        sums += block.sum(axis=0)
    means = sums / len(sample.values)
    return products / len(sample.values) - np.outer(means, means)


def _select_terms(covariance: np.ndarray, target: int, given: list[int], row_count: int, limit: int) -> list[int]:
    """Forward selection of up to `limit` terms that predict `target` after `given`, while the F statistic exceeds 1."""
    variances, products = covariance.diagonal().copy(), covariance[target].copy()
    # The columns of a pivoted Cholesky factor.
    factors = np.zeros((len(covariance), len(given) + limit))
    selected: list[int] = []
    for step in range(len(given) + limit):
        gains = np.where(variances > 1e-7, products**2 / variances.clip(1e-7), 0)[:-2]
        if step >= len(given) and gains.max() * row_count <= max(variances[target], 1e-9):
            break
        index = given[step] if step < len(given) else int(gains.argmax())
        factor = (covariance[index] - factors @ factors[index]) / np.sqrt(variances[index])
        factors[:, step] = factor
        variances -= factor**2
        products -= factor * factor[target]
        selected.append(index)
    return selected[len(given) :]


def _is_biased(covariance: np.ndarray, outcome_terms: list[int], row_count: int) -> bool:
    """Whether the groups differ in the conversion rate that their covariates predict.

    This one test has more power than those of single covariates. Weak evidence suffices where the unadjusted effect is
    significant only because of that difference.
    """
    if not outcome_terms:
        return False
    predictors = [*outcome_terms, -2]
    coefficients = np.linalg.lstsq(covariance[np.ix_(predictors, predictors)], covariance[predictors, -1])[0]
    slopes, adjusted_effect = coefficients[:-1], coefficients[-1]
    effect, scale = covariance[-2, -1] / covariance[-2, -2], row_count * covariance[-2, -2]
    bias, effect_variance = effect - adjusted_effect, covariance[-1, -1] / scale
    bias_variance = slopes @ covariance[np.ix_(outcome_terms, outcome_terms)] @ slopes / scale
    bias_p_value = chdtrc(1, bias**2 / max(bias_variance, 1e-18))
    unadjusted_p_value, adjusted_p_value = chdtrc(1, np.square([effect, adjusted_effect]) / effect_variance)
    changes_verdict = unadjusted_p_value < SIGNIFICANCE_P_VALUE < adjusted_p_value
    is_material = bias**2 > MIN_BIAS**2 * effect_variance
    return bool(is_material and bias_p_value < (WEAK_IMBALANCE_P_VALUE if changes_verdict else IMBALANCE_P_VALUE))


def _fit_adjustment(sample: Sample, strata: Strata, is_mixed: np.ndarray, terms: Terms) -> Adjustment | None:
    """None where too few contacts overlap."""
    stratum, design = _encode_design(strata, terms, sample.values)
    shares = np.array([sample.is_treated.mean(), 1 - sample.is_treated.mean()])
    lower, upper = np.minimum(MIN_PROPENSITY, MIN_RELATIVE_PROPENSITY * shares)
    propensity_range, is_kept = np.array([lower, 1 - upper]), is_mixed[stratum]
    rounds: list[np.ndarray] = []
    while True:
        sample, design = sample.take(is_kept), design[is_kept]
        if sample.count_smaller_group() < MIN_EFFECTIVE_ROWS:
            return None
        log_odds = _fit_logistic(design, sample.is_treated)
        propensity = expit(design @ log_odds)
        is_kept = _is_in_range(propensity, propensity_range)
        if is_kept.all() or len(rounds) == TRIMMING_ROUNDS:
            break
        rounds.append(log_odds)

    weight = np.abs(sample.is_treated - propensity)
    totals = np.bincount(sample.is_treated, weight)
    effective_rows = totals**2 / np.bincount(sample.is_treated, weight**2)
    # A group's total weight is the expected count of its contacts that could have been in the other group.
    if effective_rows.min() < MIN_EFFECTIVE_ROWS or totals.min() < MIN_EFFECTIVE_ROWS / 2:
        return None
    predictors = np.column_stack([design, sample.is_treated])
    weighted = predictors.T * weight
    outcomes = np.column_stack([sample.converted, sample.revenue.clip(*np.quantile(sample.revenue, [0.001, 0.999]))])
    inverse = np.linalg.pinv(weighted @ predictors, rtol=1e-10, hermitian=True)
    leverages = ((inverse @ weighted).T * predictors).sum(axis=1)
    mean_leverage = np.average(leverages, weights=weight**2)
    # The variance inflation factor of treatment is 1 where the weights balance every term.
    inflation = inverse[-1, -1] / (1 / totals).sum()
    if mean_leverage > MAX_MEAN_LEVERAGE or inflation > MAX_VARIANCE_INFLATION:
        return None
    return Adjustment(
        sample.columns,
        strata,
        terms,
        is_mixed,
        propensity_range,
        np.reshape(rounds, (-1, design.shape[1])),
        np.column_stack([log_odds, (inverse @ (weighted @ outcomes))[:-1]]),
        totals / np.bincount(sample.is_treated),
        round(float(inflation / (1 - mean_leverage) ** 2), 6),
    )


def _encode_design(strata: Strata, terms: Terms, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's stratum, and a design matrix with the strata's indicators and the terms."""
    stratum = strata.assign_strata(values)
    return stratum, np.hstack([stratum[:, None] == np.arange(len(strata.splits) + 1), terms.encode(values)])


def _is_in_range(propensity: np.ndarray, propensity_range: np.ndarray) -> np.ndarray:
    return np.asarray((propensity >= propensity_range[0]) & (propensity <= propensity_range[1]))


def _fit_logistic(design: np.ndarray, is_treated: np.ndarray) -> np.ndarray:
    """The penalty is just enough to keep the coefficients finite where the groups are separable."""
    model = LogisticRegression(alpha=0.01, solver="newton-cholesky", fit_intercept=False, tol=1e-7)
    return np.asarray(model.fit(design, is_treated).coef_[0])
