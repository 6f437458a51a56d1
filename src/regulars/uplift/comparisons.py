"""Compares each variant with its campaign's controls, and with its other variants, given pre-send covariates."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.ml.serialization import deserialize_model, serialize_model
from regulars.runtime.tables import Table
from regulars.runtime.threads import OUTER_THREAD_COUNT, map_in_threads
from regulars.uplift.learner import Rows, find_leaks
from regulars.uplift.propensity import Adjustment, Sample, encode_covariates, fit_assignment

SAMPLE_ROWS = 200_000
KEY_COLUMNS = ["campaign_id", "variant", "reference"]
COMPARISON_SCHEMA = pa.schema(
    dict.fromkeys([*KEY_COLUMNS, "method", "confounders", "ignored_attributes"], pa.string())
    | {"variance_factor": pa.float64(), "adjustment": pa.binary()}
)
WEIGHT_SCHEMA = pa.schema(
    dict.fromkeys([*KEY_COLUMNS, "row_key"], pa.string())
    | dict.fromkeys(["weight", "expected_conversion", "expected_revenue"], pa.float64())
)
SEND_LABELS = {"send": "send date", "send_day": "send date", "sent_hour": "send hour", "audience": "audience"}
# Under random assignment these can still separate the groups: controls may be logged at a nominal hour, and a
# permanent hold-out has no earlier contacts. They are used where MIN_SHARED_SHARE of treated values occur in controls.
CONDITIONAL_COVARIATES = ["sent_hour", "recent_contacts"]
MIN_SHARED_SHARE = 0.95
PLACEHOLDER_PATTERN = re.compile(r"|none|null|n/?a|-|control( group)?|hold.?out|no (e-?mail|offer|message|contact)")
TREATMENT_NAME_PATTERN = re.compile(
    r"open(ed|s)?($|[^a-z])|click|deliver(ed|y.?status)|bounce|unsubscr|redeem|redemption|expos|impression|treat"
    r"|(^|[^a-z])(sent|arm|cell|group)$|discount|coupon|voucher|offer|incentive|subject|creative|template|message|^channel$"
)


@dataclass(frozen=True)
class Comparison:
    """`reference` is `controls` or `other variants`."""

    campaign_id: str
    variant: str
    reference: str

    def select_contacts(self, contacts: pa.Table) -> tuple[pa.Table, np.ndarray]:
        """The contacts of both groups, and whether each is treated."""
        is_treated = (pc.field("variant") == self.variant) & ~pc.field("is_control")
        is_reference = pc.field("is_control") == (self.reference == "controls")
        rows = contacts.filter((pc.field("campaign_id") == self.campaign_id) & (is_treated | is_reference))
        return rows, pc.and_not(pc.equal(rows["variant"], self.variant), rows["is_control"]).to_numpy()


def fit_comparisons(contacts: Table, campaigns: Table, features: Table) -> pa.Table:
    """One row per comparison. No state is stored: the result is a function of the contacts."""
    feature_rows = sorted(features.read_rows(), key=lambda feature: feature["column_name"])

    def fit_campaign(campaign_id: str) -> Rows:
        table = contacts.where(campaign_id=campaign_id).sample("row_key", SAMPLE_ROWS)
        return _fit_campaign(campaign_id, table, feature_rows)

    campaign_ids = sorted(campaign["campaign_id"] for campaign in campaigns.read_rows())
    results = map_in_threads(fit_campaign, campaign_ids, OUTER_THREAD_COUNT)
    return pa.Table.from_pylist([row for rows in results for row in rows], COMPARISON_SCHEMA)


def compute_weights(contacts: Table, comparisons: Table) -> Any:
    """One row per adjusted comparison and contact."""
    adjustments = {
        Comparison(*(row[name] for name in KEY_COLUMNS)): deserialize_model(row["adjustment"], Adjustment)
        for row in comparisons.where(method="adjusted").read_rows()
    }

    def weigh_batch(batch: pa.Table) -> pa.Table:
        tables = [WEIGHT_SCHEMA.empty_table()]
        for comparison, adjustment in adjustments.items():
            rows, is_treated = comparison.select_contacts(batch)
            if len(rows):
                results = adjustment.predict(encode_covariates(adjustment.columns, rows), is_treated)
                keys = [pa.repeat(getattr(comparison, name), len(rows)) for name in KEY_COLUMNS]
                columns = [*keys, rows["row_key"], *(result.round(6) for result in results)]
                tables.append(pa.table(columns, names=WEIGHT_SCHEMA.names).cast(WEIGHT_SCHEMA))
        return pa.concat_tables(tables)

    return contacts.map_batches(weigh_batch, WEIGHT_SCHEMA)


def _fit_campaign(campaign_id: str, contacts: pa.Table, features: Rows) -> Rows:
    variants = sorted(contacts.filter(~pc.field("is_control"))["variant"].unique().to_pylist())
    if not variants:
        return []
    labels, ignored_attributes = _select_covariates(contacts, features)
    rows = []
    for variant in variants:
        for reference in ["controls", "other variants"][: len(variants)]:
            comparison = Comparison(campaign_id, variant, reference)
            table, is_treated = comparison.select_contacts(contacts)
            assignment = fit_assignment(Sample.from_table(table, list(labels), is_treated))
            rows.append(
                vars(comparison)
                | {
                    "method": assignment.method,
                    "confounders": ", ".join(dict.fromkeys(labels[name] for name in assignment.confounders)) or None,
                    "ignored_attributes": ", ".join(ignored_attributes) or None,
                    "variance_factor": assignment.variance_factor,
                    "adjustment": serialize_model(assignment.adjustment) if assignment.adjustment else None,
                }
            )
    return rows


def _select_covariates(contacts: pa.Table, features: Rows) -> tuple[dict[str, str], list[str]]:
    """The labels of the covariates by column name, and those of the attributes that may date from after the send."""
    controls, treated = contacts.filter(pc.field("is_control")), contacts.filter(~pc.field("is_control"))
    leaks = find_leaks(contacts, features)
    ignored = {
        feature["column_name"]: feature["label"]
        for feature in features
        if feature["column_name"] in leaks
        or (not feature["is_trusted"] and _describes_treatment(feature, controls, treated))
    }
    labels = SEND_LABELS | {feature["column_name"]: feature["label"] for feature in features}
    unusable = set(ignored)
    if len(controls):
        unusable |= {
            name
            for name in CONDITIONAL_COVARIATES
            if pc.is_in(treated[name], controls[name].unique()).to_numpy().mean() < MIN_SHARED_SHARE
        }
        unusable |= {name for name in ("send", "send_day", "audience") if _is_placeholder(controls[name])}
        # Order history is computed at `cutoff_date`, so it is null wherever that is.
        if _is_placeholder(controls["cutoff_date"]):
            unusable |= {
                feature["column_name"] for feature in features if _is_placeholder(controls[feature["column_name"]])
            }
    return {name: label for name, label in labels.items() if name not in unusable}, sorted(ignored.values())


def _describes_treatment(feature: dict[str, Any], controls: pa.Table, treated: pa.Table) -> bool:
    """Whether an attribute records the message or the response to it, as `subject_line` and `clicked` do."""
    name = feature["column_name"]
    if len(controls[name].drop_null().unique()) > 1 or set(treated[name].unique()) <= set(controls[name].unique()):
        return False
    has_treatment_name = bool(TREATMENT_NAME_PATTERN.search(feature["label"].lower()))
    return has_treatment_name or (len(controls) > 0 and _is_placeholder(controls[name]))


def _is_placeholder(column: pa.ChunkedArray) -> bool:
    """Whether every value is null, or text such as `none` or `control`."""
    return all(PLACEHOLDER_PATTERN.fullmatch(str(value).lower()) for value in column.unique())
