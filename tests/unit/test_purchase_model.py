"""The buyer types against closed forms and simulation, and the consistency of a forecast on any history."""

import numpy as np
import pandas as pd
import pytest
from shops import fit_shop, make_horizon, simulate_purchases, summarise_purchases

from regulars.clv.next_order import predict_gaps
from regulars.clv.renewal import HORIZON_DAYS, SILENCE_DAYS, get_buyer_types
from regulars.clv.spend import SpendModel


def test_poisson_types_equal_the_closed_form_of_pareto_nbd():
    (types,) = (types for types in get_buyer_types() if types.shape == 1)
    is_slow = types.mean_gap > 20  # rounding to whole days is negligible
    rate, dropout = 1 / types.mean_gap[is_slow], types.dropout_rate[is_slow]
    silence, horizon = SILENCE_DAYS.searchsorted(100), HORIZON_DAYS.searchsorted(300)
    alive = 1 / (1 + dropout / (rate + dropout) * np.expm1((rate + dropout) * SILENCE_DAYS[silence]))
    purchases = alive * rate / dropout * -np.expm1(-dropout * HORIZON_DAYS[horizon])
    assert types.alive[silence, is_slow] == pytest.approx(alive, rel=0.03)
    assert types.purchases[silence, is_slow, horizon] == pytest.approx(purchases, rel=0.05, abs=1e-4)


@pytest.mark.parametrize("shape_index", [0, 2, 3])
def test_other_types_equal_a_simulation(shape_index):
    types, random = get_buyer_types()[shape_index], np.random.default_rng(0)
    index = np.argmin(np.abs(types.mean_gap - 30) + np.abs(1 / types.dropout_rate - 450))
    gaps = random.gamma(types.shape, types.mean_gap[index] / types.shape, (40_000, 60)).round()
    days, lifetime = np.where(gaps > 0, gaps.cumsum(axis=1), np.inf), random.exponential(450, (40_000, 1))
    silence, horizon = SILENCE_DAYS.searchsorted(20), HORIZON_DAYS.searchsorted(200)
    days = np.where(days <= lifetime, days, np.inf)
    is_silent = days.min(axis=1) > SILENCE_DAYS[silence]
    counts = (days[is_silent] <= SILENCE_DAYS[silence] + HORIZON_DAYS[horizon]).sum(axis=1)
    assert types.purchases[silence, index, horizon] == pytest.approx(counts.mean(), rel=0.02)
    assert types.purchase_probability[silence, index, horizon] == pytest.approx((counts > 0).mean(), rel=0.02)


@pytest.fixture(scope="module")
def purchases():
    return simulate_purchases(0, 730, lambda days: np.full(len(days), 2))


def test_a_frequent_buyer_is_alive_until_they_fall_silent(purchases):
    days = {-1: np.linspace(0, 724, 222).round(), -2: np.arange(300, 426, 25), -3: [0]}
    extra = [pd.DataFrame({"customer": key, "day": np.int64(value), "amount": 50.0}) for key, value in days.items()]
    customers, _, _, outlook = fit_shop(pd.concat([purchases, *extra]), 725, make_horizon())
    alive = pd.Series(outlook.mix_branches().alive, customers)
    assert alive[-1] > 0.99
    assert alive[-2] < 0.2
    assert alive[-3] < 0.5


def test_an_introductory_price_does_not_lower_later_spend(purchases):
    with_offer = purchases.assign(amount=purchases.amount.where(purchases.duplicated("customer"), 5))
    plain, offer = (summarise_purchases(rows, 729)[1] for rows in (purchases, with_offer))
    plain_spend, offer_spend = (SpendModel.fit(histories).predict(histories) for histories in (plain, offer))
    for is_selected in (plain.repeat_days == 0, plain.repeat_days > 0):
        assert offer_spend[is_selected].mean() == pytest.approx(plain_spend[is_selected].mean(), rel=0.08)


def test_one_huge_order_is_not_expected_again_and_moves_nobody_else(purchases):
    order = pd.DataFrame({"customer": [10**6], "day": [700], "amount": [400_000.0]})
    plain, bulk = (summarise_purchases(rows, 729)[1] for rows in (purchases, pd.concat([purchases, order])))
    plain_spend, bulk_spend = (SpendModel.fit(histories).predict(histories) for histories in (plain, bulk))
    assert bulk_spend[:-1] == pytest.approx(plain_spend, rel=0.05)
    assert bulk_spend[-1] < 1000


def test_a_due_date_follows_the_rhythm_and_does_not_slide():
    monthly = simulate_purchases(1, 500, lambda days: np.full(len(days), 1), period=30.4)
    _, histories, forecaster, _ = fit_shop(monthly, 450, make_horizon())
    later = summarise_purchases(monthly[monthly.day <= 450], 470)[1]
    gaps = predict_gaps(forecaster.model.purchases, histories)
    assert np.median(gaps) == pytest.approx(30.4, abs=1.5)
    assert (predict_gaps(forecaster.model.purchases, later) == gaps).all()


def test_the_models_own_churn_probability_changes_nothing(purchases):
    horizon = make_horizon(churn_days=60, lead_days=30)
    _, histories, forecaster, outlook = fit_shop(purchases, 729, horizon)
    own, given = (
        forecaster.forecast(histories, outlook, horizon, churn) for churn in (None, outlook.churn_probability)
    )
    assert given.revenue == pytest.approx(own.revenue, rel=1e-6)
    direct = forecaster.model.purchases.predict_purchases(histories, np.array([365]))
    assert outlook.mix_branches().purchases[:, outlook.days == 365].sum() == pytest.approx(direct.sum(), rel=0.01)


@pytest.mark.parametrize("seed", range(16))
def test_any_history_and_churn_probability_give_a_consistent_forecast(seed):
    random = np.random.default_rng(seed)
    row_count, day_count = random.choice([1, 2, 10, 600]), random.choice([1, 30, 400, 5000])
    rows = {
        "customer": random.integers(0, random.choice([1, 5, 300]), row_count),
        "day": random.integers(0, day_count, row_count),
        "amount": random.choice([10, 0, 1]) * random.pareto(0.6, row_count) + random.choice([0, 10]),
    }
    purchases = pd.DataFrame(rows).groupby(["customer", "day"], as_index=False).amount.sum()
    horizon = make_horizon(
        int(random.choice([1, 30, 365, 800])), int(random.choice([7, 90])), int(random.choice([0, 30]))
    )
    _, histories, forecaster, outlook = fit_shop(purchases, int(day_count + random.choice([0, 200])), horizon)
    churn = random.choice([1e-6, 0.3, 0.9, 1 - 1e-6], len(histories))
    forecast = forecaster.forecast(histories, outlook, horizon, churn)
    low, high = forecast.distribution.compute_interval(1)
    assert np.isfinite([low, high, forecast.lifetime_value]).all()
    assert ((1 - churn - 1e-9 <= forecast.probability_alive) & (forecast.probability_alive <= 1 + 1e-9)).all()
    assert (1 - churn - 1e-9 <= forecast.purchases[:, forecast.days >= horizon.churn_days].T).all()
    assert (np.diff(forecast.revenue) >= 0).all()
    assert (forecast.lifetime_value[histories.spend > 0] > 0).all()
    assert np.isfinite(forecaster.model.predict_new_revenue(histories.cutoff_day + horizon.lifetime_days)).all()
