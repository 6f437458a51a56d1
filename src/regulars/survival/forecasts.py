"""Survival forecasts for each active subscriber, conditional on current tenure."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from regulars.ml.encoding import Encoder
from regulars.ml.registry import load_champions
from regulars.ml.serialization import storable
from regulars.runtime.tables import Table
from regulars.survival.hazards import FORECAST_MONTHS, HazardModel, Spells

SURVIVAL_MONTHS = {"stays_1_month": 1, "stays_3_months": 3, "stays_6_months": 6, "stays_12_months": 12}
SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        "tenure_months": pa.int32(),
        **dict.fromkeys([*SURVIVAL_MONTHS, "cumulative_hazard"], pa.float64()),
        "median_months_left": pa.int32(),
    }
)


def read_spells(table: pa.Table, encoder: Encoder) -> Spells:
    columns = (table[name].to_numpy() for name in ("billing_months", "tenure_months", "has_ended"))
    return Spells(encoder.encode_values(table), *columns)


@storable
@dataclass(frozen=True)
class Forecaster:
    encoder: Encoder
    model: HazardModel

    def forecast(self, table: pa.Table) -> pa.Table:
        spells = read_spells(table, self.encoder)
        ratios = self.model.predict_ratios(spells.values)
        current_hazard = self.model.predict_cumulative_hazard(spells, ratios, spells.months)

        def predict_survival(months: np.ndarray | int) -> np.ndarray:
            later_hazard = self.model.predict_cumulative_hazard(spells, ratios, spells.months + months)
            return np.asarray(np.exp(current_hazard - later_hazard))

        # Binary search for the last month with a survival probability above 0.5.
        lower_bound = np.zeros(len(table), dtype=int)
        for step in (64, 32, 16, 8, 4, 2, 1):
            lower_bound += step * (predict_survival(lower_bound + step) > 0.5)
        median = pa.array(lower_bound + 1, mask=lower_bound >= FORECAST_MONTHS)
        probabilities = [predict_survival(months).round(6) for months in SURVIVAL_MONTHS.values()]
        columns = [table["customer_id"], spells.months, *probabilities, current_hazard.round(6), median]
        return pa.table(columns, names=SCHEMA.names)


def forecast_survival(spell_terms: Table, fits: Table) -> Any:
    for forecaster in load_champions(fits, Forecaster, task="survival").values():
        return spell_terms.where(is_current=True).map_batches(forecaster.forecast, SCHEMA)
    return SCHEMA.empty_table()
