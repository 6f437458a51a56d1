"""The shifted beta-geometric model (Fader and Hardie, 2007).

Each subscriber has a constant churn probability per renewal, drawn from Beta(alpha, beta). The probability of n
renewals is B(alpha, beta + n) / B(alpha, beta), and of n renewals and then a lapse, B(alpha + 1, beta + n) / B(alpha,
beta).
"""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import betaln, digamma

from regulars.ml.learner import Fit, Learner, Task, to_records
from regulars.ml.likelihood import maximise_likelihood
from regulars.ml.serialization import storable
from regulars.runtime.tables import Table

# Wider than the default, because a few renewals identify the variance of churn only weakly.
PRIOR_SCALE = 15.0
MAX_BACKTEST_ROWS = 100_000
THIN_REASON = "Too few renewals have fallen due for a backtest, so sBG is served ungraded."
CYCLE_FIELDS = {
    "billing_months": pa.int32(),
    "subscribers": pa.int64(),
    "most_renewals": pa.int32(),
    **dict.fromkeys(["alpha", "beta", "constant_retention"], pa.float64()),
}


@storable
@dataclass(frozen=True)
class CycleFit:
    billing_months: int
    subscribers: int
    most_renewals: int
    alpha: float
    beta: float
    constant_retention: float


def fit_sbg(renewals: np.ndarray, has_lapsed: np.ndarray, subscribers: np.ndarray) -> tuple[float, float, float]:
    """Alpha, beta, and the maximum likelihood constant retention rate."""
    passed, lapsed = subscribers @ renewals, subscribers @ has_lapsed
    retention = max(passed, 0.5) / (max(passed, 0.5) + max(lapsed, 0.5))
    start = np.array([1, retention / (1 - retention)])
    if not passed or not lapsed:  # the likelihood has no maximum
        return 1.0, float(start[1]), float(retention)

    def compute_objective(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        alpha, beta = parameters
        a, b = alpha + has_lapsed, beta + renewals
        shared = digamma(alpha + beta) - digamma(a + b)
        gradient = np.array([digamma(a) - digamma(alpha) + shared, digamma(b) - digamma(beta) + shared])
        return float(subscribers @ (betaln(a, b) - betaln(alpha, beta))), gradient @ subscribers

    alpha, beta = maximise_likelihood(compute_objective, start, subscribers.sum(), PRIOR_SCALE)
    return alpha, beta, float(retention)


class RenewalLearner(Learner[list[CycleFit]]):
    """One fit per billing cycle. SQL derives the curves from the report's `cycles`."""

    predictor_type: type[Any] = list

    def __init__(self, task: Task, counts: Table) -> None:
        self.counts = counts
        # A cycle's first and second renewal change which parameters are identifiable, so they invalidate the champion.
        today = self.examples.filter(pc.field("cutoff_index") == 0).to_pandas()
        observed = (today.renewals + today.has_lapsed).groupby(today.billing_months).max().clip(upper=2)
        super().__init__(task, list(observed.items()))

    def read_examples(self) -> pa.Table:
        counts = self.counts.collect()
        return counts.sort_by([(name, "ascending") for name in counts.column_names])

    def fit(self) -> Fit[list[CycleFit]]:
        cycles, backtest = self._fit_cycles(cutoff_index=0), self._run_backtest()
        report = {"cycles": list(map(asdict, cycles)), "backtest": to_records(backtest) if len(backtest) else None}
        fit = Fit(cycles, report, "shifted beta-geometric", training_rows=sum(cycle.subscribers for cycle in cycles))
        if not len(backtest):
            return replace(fit, rule="sBG, ungraded", thin_reason=THIN_REASON)
        return replace(fit, validation="later windows", rule="a constant retention rate")

    def _fit_cycles(self, cutoff_index: int) -> list[CycleFit]:
        counts, cycles = self.examples.filter(pc.field("cutoff_index") == cutoff_index).to_pandas(), []
        for months, group in counts.groupby("billing_months"):
            if max_renewals := int((group.renewals + group.has_lapsed).max()):
                fitted = fit_sbg(*(group[name].to_numpy(float) for name in ("renewals", "has_lapsed", "subscribers")))
                cycles.append(CycleFit(int(months), int(group.subscribers.sum()), max_renewals, *fitted))
        return cycles

    def _run_backtest(self) -> pa.Table:
        """For subscribers active at the cutoff date: whether they made all renewals due since, and both forecasts."""
        active = self.examples.filter((pc.field("cutoff_index") == 1) & ~pc.field("has_lapsed")).to_pandas()
        due = active[active.later_renewals_due > 0]
        parts = []
        # With only one observed renewal, both forecasts derive from the same retention rate.
        for cycle in (cycle for cycle in self._fit_cycles(cutoff_index=1) if cycle.most_renewals > 1):
            rows = due[due.billing_months == cycle.billing_months]
            passed, due_count = cycle.beta + rows.renewals.to_numpy(), rows.later_renewals_due.to_numpy()
            survival = np.exp(betaln(cycle.alpha, passed + due_count) - betaln(cycle.alpha, passed))
            patterns = np.array([~rows.has_lapsed_today.to_numpy(), survival, cycle.constant_retention**due_count])
            parts.append(patterns.repeat(rows.subscribers, axis=1))
        columns = np.hstack([np.empty((3, 0)), *parts]).round(9)
        step = columns.shape[1] // MAX_BACKTEST_ROWS + 1
        return pa.table(list(columns[:, ::step]), names=["actual", "prediction", "baseline_prediction"])
