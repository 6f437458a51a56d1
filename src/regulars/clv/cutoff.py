"""The buyers and the fitted forecaster at one cutoff date."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from regulars.clv.forecaster import Forecast, Forecaster
from regulars.clv.histories import Demand, Histories
from regulars.clv.horizon import Horizon
from regulars.clv.methods import METHODS
from regulars.clv.outlook import Outlook

MIN_CUSTOMERS, MIN_REPEAT_BUYERS = 50, 10


@dataclass(frozen=True)
class Cutoff:
    """The rows of `int_value_examples` at one date, and the forecaster that was fitted on the data up to it."""

    examples: pa.Table
    histories: Histories
    demand: Demand
    forecaster: Forecaster
    horizon: Horizon

    @cached_property
    def outlook(self) -> Outlook:
        return self.forecaster.predict_outlook(self.histories, self.horizon)

    @cached_property
    def method_revenue(self) -> np.ndarray:
        """Over the window, by method and buyer."""
        forecasts = map(self.forecast, np.eye(len(METHODS)))
        return np.array([forecast.get_revenue(self.horizon.window_days) for forecast in forecasts])

    @property
    def sampling_factor(self) -> float:
        return float(self.demand.new_buyers.sum() / len(self.histories))

    def forecast(self, weights: np.ndarray) -> Forecast:
        return replace(self.forecaster, weights=weights).forecast(self.histories, self.outlook, self.horizon)

    def read_column(self, name: str) -> np.ndarray:
        return np.asarray(self.examples[name], dtype=np.float64)

    def has_outcomes(self, name: str) -> bool:
        """Whether the column's period has ended, and has enough buyers to learn from."""
        repeat_buyer_count = np.count_nonzero(self.read_column(name) > 0)
        return bool(len(self.examples) >= MIN_CUSTOMERS and repeat_buyer_count >= MIN_REPEAT_BUYERS)
