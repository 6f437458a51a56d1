"""BG/NBD and Gamma-Gamma against simulated parameters and degenerate histories."""

import numpy as np
import pyarrow as pa
import pytest

from regulars.clv.bg_nbd import BgNbd, PurchaseHistories
from regulars.clv.gamma_gamma import GammaGamma


def simulate_histories(model, count, random, weeks=78.0):
    rate, dropout = random.gamma(model.r, 1 / model.alpha, count) + 1e-12, random.beta(model.a, model.b, count)
    age, repeats, last = random.uniform(weeks / 2, weeks, count), np.zeros(count), np.zeros(count)
    is_buying = random.random(count) > dropout * model.has_initial_dropout
    while is_buying.any():
        next_purchase = last + random.exponential(1 / rate)
        is_buying &= next_purchase < age
        repeats, last = repeats + is_buying, np.where(is_buying, next_purchase, last)
        is_buying &= random.random(count) > dropout
    return PurchaseHistories(repeats, last, age)


@pytest.mark.parametrize("has_initial_dropout", [False, True])
def test_simulated_purchase_parameters_are_recovered(has_initial_dropout):
    truth = BgNbd(0.8, 5.0, 0.7, 4.0, has_initial_dropout)
    fit = BgNbd.fit(simulate_histories(truth, 60_000, np.random.default_rng(0)), np.ones(60_000), has_initial_dropout)
    assert [fit.r, fit.alpha, fit.a, fit.b] == pytest.approx([0.8, 5, 0.7, 4], rel=0.08)


def test_simulated_spend_parameters_are_recovered():
    random = np.random.default_rng(0)
    purchases = random.integers(1, 8, 40_000)
    spend = random.gamma(6 * purchases, 1 / random.gamma(4, 1 / 15, 40_000)) / purchases
    fit = GammaGamma.fit(purchases, spend, np.ones(40_000))
    assert [fit.p, fit.q, fit.gamma] == pytest.approx([6, 4, 15], rel=0.08)


def test_a_heavy_tail_leaves_spend_finite_and_equal_spend_is_a_limit_case():
    spend, ones = np.random.default_rng(0).pareto(0.6, 5000) + 0.1, np.ones(5000, dtype=int)
    assert GammaGamma.fit(ones, spend, ones).q < 1
    assert GammaGamma.fit(ones, spend, ones, min_q=1.1).q >= 1.1
    constant_spend = GammaGamma.fit(3 * ones, 10.0 * ones, ones, min_q=1.1)
    assert constant_spend.p * constant_spend.gamma / (constant_spend.q - 1) == pytest.approx(10, rel=0.01)


@pytest.mark.parametrize("seed", range(40))
def test_any_history_gives_finite_results(seed):
    random = np.random.default_rng(seed)
    count = random.choice([1, 2, 10, 300])
    age = random.integers(0, random.choice([1, 30, 4000]), count)
    last = (age * random.choice([0, 1, random.random()], count)).astype(int)
    repeats = np.minimum(last, 1 + random.geometric(random.choice([0.9, 0.01]), count))
    histories = PurchaseHistories.from_table(
        pa.table({"repeat_days": repeats, "age_at_last_purchase": last, "age": age})
    )
    model = BgNbd.fit(histories, np.ones(count), has_initial_dropout=bool(seed % 2))
    parameters = np.array([model.r, model.alpha, model.a, model.b])
    assert (np.isfinite(parameters) & (parameters > 0)).all()
