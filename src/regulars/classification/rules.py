"""The baseline that a model must outperform, calibrated to probabilities so that it can be served instead."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from regulars.classification.examples import Examples
from regulars.classification.screening import ContingencyTable, tabulate_features
from regulars.ml.encoding import Column, EncodedFeatures
from regulars.ml.serialization import storable


@storable
@dataclass(frozen=True)
class BaselineRule:
    """Logistic regression on the rank of `baseline_score`, which is monotonic in that score."""

    knots: np.ndarray
    log_odds: np.ndarray
    default_probability: float

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        baseline = examples.inputs.baseline
        non_null = np.sort(baseline[~np.isnan(baseline)])
        knots = (
            np.unique(np.quantile(non_null, np.linspace(0, 1, 200), method="nearest")) if len(non_null) else np.zeros(1)
        )
        mid_ranks = (np.searchsorted(non_null, knots) + np.searchsorted(non_null, knots, side="right")) / 2
        knot_logits = logit((mid_ranks + 0.5) / (len(non_null) + 1))
        rank_logits = np.nan_to_num(np.interp(baseline, knots, knot_logits))
        # A pseudo-observation of weight 0.5 per class keeps the fit finite if only one class is present.
        regression = LogisticRegression().fit(
            np.append(rank_logits, [0, 0])[:, None],
            np.append(examples.outcome, [True, False]),
            np.append(examples.weight, [0.5, 0.5]),
        )
        return cls(knots, regression.decision_function(knot_logits[:, None]), float(expit(regression.intercept_[0])))

    def predict(self, inputs: EncodedFeatures) -> np.ndarray:
        probability = expit(np.interp(inputs.baseline, self.knots, self.log_odds))
        return np.asarray(np.where(np.isnan(inputs.baseline), self.default_probability, probability))


@storable
@dataclass(frozen=True)
class FeatureRule:
    """For a task without a `baseline_score`: the outcome rate per bin of the most predictive feature."""

    column: Column
    index: int
    rates: np.ndarray
    default_probability: float

    @classmethod
    def fit(cls, columns: list[Column], examples: Examples) -> Self:
        tests = [contingency.compute_chi_square() for contingency in tabulate_features(columns, examples)]
        index = int(np.argmax([statistic - 2 * degrees_of_freedom for statistic, degrees_of_freedom in tests]))
        contingency = ContingencyTable.from_values(
            columns[index], examples.inputs.values[:, index], examples.outcome, examples.weight
        )
        return cls(columns[index], index, contingency.compute_rates(), contingency.base_rate)

    def predict(self, inputs: EncodedFeatures) -> np.ndarray:
        probability: np.ndarray = self.rates[self.column.assign_bins(inputs.values[:, self.index])]
        return probability


type Rule = BaselineRule | FeatureRule


def fit_rule(columns: list[Column], examples: Examples) -> Rule:
    examples = examples.drop_short_histories()
    if columns and np.isnan(examples.inputs.baseline).all():
        return FeatureRule.fit(columns, examples)
    return BaselineRule.fit(examples)
