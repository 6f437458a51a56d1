"""The grid of buyer types, and what each type does after a given number of days without a purchase.

A type has Gamma-distributed gaps between purchase days, with a mean and a shape, and an exponential lifetime. Shape 1
is the Poisson process of Pareto/NBD (Schmittlein, Morrison and Colombo, 1987); other shapes follow Pareto/GGG (Platzer
and Reutterer, 2016). Gaps are rounded to whole days, so each distribution is truncated below half a day.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import gammaincc, gammaln

MAX_DAYS = 4000
DAYS_PER_MONTH = 365.25 / 12
LIFETIME_DAYS = np.array([20, 120, 450, 1800, 20_000])
# The mean gaps of each shape. A narrow distribution needs a fine grid, which includes the week, month and year.
MEAN_GAPS = {
    0.5: np.geomspace(4, 1500, 12),
    1.0: np.geomspace(1, 2000, 18),
    3.0: np.geomspace(1, 500, 20),
    30.0: 7 * (DAYS_PER_MONTH / 7) ** (np.arange(-12, 18) / 6),
    400.0: np.array([7, 14, 28, *(DAYS_PER_MONTH * np.array([1, 2, 3, 6, 12]))]),
}
MIN_PERIODIC_SHAPE = 10
SILENCE_DAYS = np.unique(np.geomspace(1, MAX_DAYS, 260).round()) - 1
HORIZON_DAYS = np.unique(np.geomspace(1, MAX_DAYS, 72).round()) - 1
MIN_SURVIVAL = 1e-200


@dataclass(frozen=True)
class BuyerTypes:
    """The types of one shape. Tables are indexed by SILENCE_DAYS, type and HORIZON_DAYS, where they have that axis."""

    shape: float
    mean_gap: np.ndarray
    dropout_rate: np.ndarray
    log_gap_constant: np.ndarray
    """The part of a gap's log density that does not depend on the gap."""
    log_silence: np.ndarray
    """The log probability of the silence, whether the buyer has dropped out or not."""
    alive: np.ndarray
    purchase_probability: np.ndarray
    purchases: np.ndarray

    @property
    def is_periodic(self) -> bool:
        """Periodic types follow the calendar, and the others the seasonal clock."""
        return self.shape >= MIN_PERIODIC_SHAPE


@cache
def get_buyer_types() -> list[BuyerTypes]:
    return [_tabulate_types(shape, mean_gaps) for shape, mean_gaps in MEAN_GAPS.items()]


def find_silence_index(days: np.ndarray) -> np.ndarray:
    return np.searchsorted((SILENCE_DAYS[1:] + SILENCE_DAYS[:-1]) / 2, days)


def _tabulate_types(shape: float, mean_gaps: np.ndarray) -> BuyerTypes:
    days, silences, horizons = np.arange(2 * MAX_DAYS), SILENCE_DAYS.astype(int), HORIZON_DAYS.astype(int)
    survival = gammaincc(shape, shape / mean_gaps[:, None] * (days + 0.5)).repeat(len(LIFETIME_DAYS), axis=0)
    mean_gap, dropout_rate = mean_gaps.repeat(len(LIFETIME_DAYS)), np.tile(1 / LIFETIME_DAYS, len(mean_gaps))
    log_gap_constant = shape * np.log(shape / mean_gap) - gammaln(shape) - np.log(survival[:, 0])
    survival, retention = survival / survival[:, :1], np.exp(-dropout_rate[:, None] * days)

    # By days since the last purchase: the probabilities of the next purchase on that day, and of silence until then.
    next_purchase = -np.diff(survival, prepend=1) * retention
    still_waiting = survival * retention
    dropouts = survival[:, :-1] * -np.diff(retention)
    silence = (still_waiting + np.pad(dropouts.cumsum(axis=1), ((0, 0), (1, 0))))[:, silences].clip(MIN_SURVIVAL)

    # The renewal equation, solved by Fourier transform. Damping keeps the transform's wrap-around negligible.
    damping = np.exp(-days * 5 / MAX_DAYS)
    renewals = np.fft.irfft(1 / (1 - np.fft.rfft(next_purchase * damping))) / damping
    cumulative_renewals = renewals[:, :MAX_DAYS].cumsum(axis=1)

    later_purchases = next_purchase[:, ::-1].cumsum(axis=1)[:, ::-1]
    within_horizon = later_purchases[:, silences + 1, None] - later_purchases[:, silences[:, None] + horizons + 1]
    probability = within_horizon / silence[..., None]
    # A purchase in each step of the horizon grid is followed by the renewals from the step's midpoint.
    remaining_days = horizons - (horizons[1:, None] + horizons[:-1, None] + 1) // 2
    purchases = np.diff(probability) @ (cumulative_renewals[:, remaining_days.clip(0)] * (remaining_days >= 0))
    return BuyerTypes(
        shape,
        mean_gap,
        dropout_rate,
        log_gap_constant,
        np.log(silence).T.copy(),
        (still_waiting[:, silences] / silence).T.copy(),
        probability.swapaxes(0, 1).copy(),
        purchases.swapaxes(0, 1).copy(),
    )
