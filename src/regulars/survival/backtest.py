"""Compares Cox, the boosted hazard and the rule on held-out customers."""

from typing import Any

import numpy as np

from regulars.runtime.threads import map_in_threads
from regulars.survival.hazards import BOOSTED, COX, FORECAST_MONTHS, RULE, HazardModel, Spells
from regulars.survival.metrics import compute_auc_at_month, compute_concordance
from regulars.survival.terms import Terms

FOLDS = 5
TARGET_TEST_ROWS = 10_000
AUC_MONTHS = [3, 6, 12, 24]
METRIC_NAMES = ["concordance", *(f"auc_at_{month}_months" for month in AUC_MONTHS)]


def compare_methods(spells: Spells, terms: Terms, fold_indexes: np.ndarray) -> tuple[str, bool, dict[str, Any]]:
    """The better model, whether it is at least as good as the rule, and the report."""
    # Folds are split into parts, so that the variance can be estimated even from a single test fold.
    folds = np.unique(fold_indexes)[: int(np.ceil(FOLDS * TARGET_TEST_ROWS / len(fold_indexes)))]
    methods = [COX, BOOSTED, RULE]
    quantile_months = np.unique(np.quantile(spells.months, [0.1, 0.3, 0.5, 0.7, 0.9]).astype(int))

    def predict_held_out_risks(job: tuple[str, int]) -> np.ndarray:
        """The cumulative hazard at each of AUC_MONTHS, followed by a column of overall risk."""
        model = HazardModel.fit(job[0], spells.take(fold_indexes != job[1]), terms)
        test = spells.take(fold_indexes == job[1])
        ratios = model.predict_ratios(test.values)
        hazards = [
            model.predict_cumulative_hazard(test, ratios, np.array([month]))
            for month in [*AUC_MONTHS, *quantile_months.clip(max=FORECAST_MONTHS)]
        ]
        overall = -np.exp(-np.array(hazards[len(AUC_MONTHS) :])).mean(axis=0)
        return np.column_stack([*hazards[: len(AUC_MONTHS)], overall]).round(9)

    results = iter(map_in_threads(predict_held_out_risks, [(method, fold) for method in methods for fold in folds]))
    risks = {method: [next(results) for _ in folds] for method in methods}
    tests = [spells.take(fold_indexes == fold) for fold in folds]
    pooled = spells.take(np.concatenate([np.flatnonzero(fold_indexes == fold) for fold in folds]))
    part_count = int(np.ceil(2 * FOLDS / len(folds)))
    parts = [slice(part, None, part_count) for part in range(part_count)]
    concordances, scores, metrics = {}, {}, []
    for method in methods:
        concordances[method] = [
            compute_concordance(risk[part, -1], test.months[part], test.has_ended[part])
            for risk, test in zip(risks[method], tests, strict=True)
            for part in parts
        ]
        scores[method] = round(float(np.mean(concordances[method])), 6)
        monthly_risks = zip(AUC_MONTHS, np.concatenate(risks[method]).T, strict=False)
        aucs = [compute_auc_at_month(risk, pooled.months, pooled.has_ended, month) for month, risk in monthly_risks]
        metrics.append({"method": method} | dict(zip(METRIC_NAMES, [scores[method], *aucs], strict=True)))
    best = max([COX, BOOSTED], key=lambda method: scores[method])
    # Concordance is defined on pairs, so each backtest row holds that of one held-out group of customers.
    backtest = [
        {"prediction": model, "baseline_prediction": rule}
        for model, rule in np.round([concordances[best], concordances[RULE]], 9).T
    ]
    report = {"test_rows": len(pooled.months), "backtest": backtest, "metrics": metrics}
    return best, scores[best] >= scores[RULE], report
