"""The parameters of the textbook models, for comparison with other tools. No forecast reads them."""

from dataclasses import asdict
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from regulars.clv.bg_nbd import BgNbd, PurchaseHistories
from regulars.clv.gamma_gamma import GammaGamma

# A lower bound on q that keeps the expected spend finite and positive for heavy-tailed data.
MIN_Q = 1.1


def list_parameters(summaries: pa.Table) -> list[dict[str, Any]]:
    """Rows of `value_parameters`. The published Gamma-Gamma model reads repeat purchases only."""
    patterns = _count_patterns(summaries, ["repeat_days", "age_at_last_purchase", "age"])
    histories, customer_counts = PurchaseHistories.from_table(patterns), patterns["count_all"].to_numpy()
    models = {
        "mbg_nbd": BgNbd.fit(histories, customer_counts, has_initial_dropout=True),
        "bg_nbd": BgNbd.fit(histories, customer_counts, has_initial_dropout=False),
        "gamma_gamma": _fit_spend(summaries, "mean_repeat_spend", extra_purchases=0, min_q=0),
        "gamma_gamma_all_purchases": _fit_spend(summaries, "mean_spend", extra_purchases=1, min_q=MIN_Q),
    }
    return [
        {"model": name, "parameter": parameter, "value": value}
        for name, model in models.items()
        for parameter, value in (asdict(model) if model else {}).items()
        if not isinstance(value, bool)
    ]


def _fit_spend(summaries: pa.Table, spend_column: str, extra_purchases: int, min_q: float) -> GammaGamma | None:
    patterns = _count_patterns(summaries.filter(pc.field(spend_column) > 0), ["repeat_days", spend_column])
    repeats, spend, customer_counts = (patterns[name].to_numpy() for name in ("repeat_days", spend_column, "count_all"))
    return GammaGamma.fit(repeats + extra_purchases, spend, customer_counts, min_q) if len(patterns) else None


def _count_patterns(summaries: pa.Table, columns: list[str]) -> pa.Table:
    """The likelihood depends on `columns` alone, so each distinct combination is evaluated once."""
    return summaries.group_by(columns).aggregate([([], "count_all")]).sort_by([(name, "ascending") for name in columns])
