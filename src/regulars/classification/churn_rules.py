"""A CHAID tree for each churn task, fitted on its latest labelled cutoff date and formatted as text rules."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.classification.chaid import grow_tree
from regulars.classification.fitting import find_leaks
from regulars.classification.task import BinaryTask, Feature
from regulars.ml.encoding import NULL_BIN, CategoricalColumn, Column, Encoder

CHURN_TASK_KINDS = ("churn", "subscription_churn", "dated_labels", "undated_labels")
# The behavioural features that a rule may use, with their labels.
RULE_FEATURE_LABELS = {
    "recency__days": "days since the last order",
    "frequency__purchases": "orders",
    "frequency__last_90_days": "orders in the last 90 days",
    "spend__total": "total spend",
    "spend__average_order": "average order",
    "tenure__days": "days since the first order",
    "refunds__share": "share refunded",
    "favourites__category": "favourite category",
    "subscription__months": "months subscribed",
    "subscription__monthly_amount": "monthly amount",
    "renewal__billing_months": "billing months",
    "activity__days_since": "days since the last visit",
    "support__last_30_days": "support contacts in the last 30 days",
    "reviews__last_rating": "last rating",
}
NODE_FIELDS = {
    **dict.fromkeys(["node_id", "parent_id", "depth"], pa.int32()),
    **dict.fromkeys(["rule", "split_on"], pa.string()),
    "is_leaf": pa.bool_(),
    "customers": pa.int64(),
    **dict.fromkeys(["churn_rate", "chi_square", "adjusted_p_value"], pa.float64()),
}


def find_churn_rules(task: BinaryTask, examples: pa.Table, features: list[Feature]) -> list[dict[str, Any]]:
    if task.kind not in CHURN_TASK_KINDS or not len(examples):
        return []
    rule_features = [
        feature for feature in features if feature.kind != "behaviour" or feature.feature in RULE_FEATURE_LABELS
    ]
    rule_features.sort(key=lambda feature: feature.kind == "behaviour")  # the user's own column wins a tie
    if not task.has_own_dates:
        examples = examples.filter(pc.field("cutoff_date") == pc.max(examples["cutoff_date"]))
    leaks = find_leaks(task, examples, rule_features)
    labels = {
        feature.feature: RULE_FEATURE_LABELS.get(feature.feature, feature.label)
        for feature in rule_features
        if feature.feature not in leaks
    }
    return list(_describe_tree(examples, labels))


def _describe_tree(table: pa.Table, labels: dict[str, str]) -> Iterator[dict[str, Any]]:
    encoder = Encoder.fit(table, list(labels))
    outcome, weight = table["outcome"].to_numpy(), table["weight"].to_numpy()
    node_id_by_depth: dict[int, int] = {}
    for node_id, node in enumerate(grow_tree(encoder.columns, encoder.encode_values(table), outcome), 1):
        depth, split = len(node.path), node.split
        node_id_by_depth[depth] = node_id
        # A later split on the same feature narrows the earlier one, so only the last is kept.
        conditions = [(encoder.columns[index], bins) for index, bins in dict(node.path).items()]
        yield {
            "node_id": node_id,
            "parent_id": node_id_by_depth.get(depth - 1),
            "depth": depth,
            "rule": " and ".join(
                f"{labels[column.name]} is {_format_condition(column, bins)}" for column, bins in conditions
            )
            or "everyone",
            "split_on": split and labels[encoder.columns[split.column].name],
            "is_leaf": split is None,
            "customers": weight[node.rows].sum(),
            "churn_rate": np.average(outcome[node.rows], weights=weight[node.rows]),
            "chi_square": split and round(split.chi_square, 6),
            "adjusted_p_value": split and round(np.exp(split.log_p_value), 12),
        }


def _format_condition(column: Column, bins: list[int]) -> str:
    if isinstance(column, CategoricalColumn):
        return " or ".join(sorted(column.bin_names[code] for code in bins))
    ranges = [code for code in bins if code != NULL_BIN]
    if not ranges:
        return "blank"
    edges = [np.format_float_positional(edge, 2, trim="-") for edge in column.edges]
    bounds = [f"over {edges[min(ranges) - 2]}"] if min(ranges) > 1 else []
    bounds += [f"up to {edges[max(ranges) - 1]}"] if max(ranges) <= len(edges) else []
    return (", ".join(bounds) or "filled in") + (" or blank" if NULL_BIN in bins else "")
