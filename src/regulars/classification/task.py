"""Task and feature definitions, read from SQL models."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BinaryTask:
    task: str
    kind: str
    outcome_days: int
    rule_topic: str | None
    definition_key: str
    signature: str

    @property
    def is_undated(self) -> bool:
        return self.kind == "undated_labels"

    @property
    def has_own_dates(self) -> bool:
        return self.kind not in ("churn", "upsell", "life_event", "subscription_churn", "propensity")


@dataclass(frozen=True)
class Feature:
    feature: str
    label: str
    kind: str
    is_trusted: bool
    has_suspect_name: bool
