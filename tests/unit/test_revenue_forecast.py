"""The level of the forecasts, against the simulated future of shops of different kinds."""

import numpy as np
import pandas as pd
import pytest
from shops import fit_shop, make_horizon, simulate_purchases

from regulars.clv.business import forecast_months
from regulars.clv.horizon import get_month_edges

SHOPS = {
    "shrinking": (900, {"arrivals": lambda days: 8 * np.exp(-days.clip(0) / 300), "age": 700}),
    "growing": (750, {"arrivals": lambda days: 1 + days / 200}),
    "yearly buyers": (1280, {"arrivals": lambda days: 3 + 0 * days, "period": 365, "lifetime": 2000, "age": 1000}),
    "after a spring peak": (520, {"arrivals": lambda days: 3 + 0 * days, "peak_day": 110, "age": 1500}),
    "before a spring peak": (790, {"arrivals": lambda days: 3 + 0 * days, "peak_day": 110, "age": 1500}),
    "five years long": (1826, {"arrivals": lambda days: 1 + days / 900, "peak_day": 320}),
    "no dropout": (1460, {"arrivals": lambda days: 2.0 * (days < 0), "peak_day": 320, "lifetime": 1e9, "age": 400}),
}


def forecast_shop(purchases, cutoff_day, day_count):
    """Return the months by source with their actual revenue, and the predicted and actual share of churners."""
    horizon, edges = make_horizon(day_count), get_month_edges(cutoff_day, day_count)
    customers, histories, forecaster, outlook = fit_shop(purchases, cutoff_day, horizon)
    forecast, model = forecaster.forecast(histories, outlook, horizon), forecaster.model
    revenue = np.diff(forecast.get_revenue(edges - cutoff_day))
    months = forecast_months(model, edges, revenue.sum(0), model.predict_new_revenue(edges), forecast.spend @ revenue)
    is_known = purchases.customer.isin(customers)
    actual = [
        rows.amount.groupby(pd.cut(rows.day, edges), observed=False).sum()
        for rows in (purchases[is_known], purchases[~is_known], purchases)
    ]
    churned = ~customers.isin(purchases.customer[purchases.day.between(cutoff_day + 1, cutoff_day + 90)])
    return pd.DataFrame(months).assign(actual=np.concatenate(actual)), outlook.churn_probability.mean(), churned.mean()


@pytest.fixture(scope="module")
def results():
    return {
        name: forecast_shop(simulate_purchases(seed, cutoff_day + 366, **parameters), cutoff_day, 365)
        for seed, (name, (cutoff_day, parameters)) in enumerate(SHOPS.items(), 100)
    }


@pytest.mark.parametrize("name", SHOPS)
def test_totals_and_churn_are_at_the_true_level(results, name):
    months, predicted_churn, actual_churn = results[name]
    totals = months.groupby("source")[["expected_revenue", "actual"]].sum().loc[["existing", "total"]]
    assert totals.expected_revenue.tolist() == pytest.approx(totals.actual.tolist(), rel=0.15)
    assert predicted_churn == pytest.approx(actual_churn, abs=0.04)


def test_the_intervals_hold_most_months(results):
    months = pd.concat(result[0] for result in results.values()).query("source == 'total'")
    assert 0.65 < months.actual.between(months.revenue_low, months.revenue_high).mean() < 0.97


def test_intervals_are_wider_for_a_season_that_the_data_does_not_cover():
    purchases = simulate_purchases(0, 900, lambda days: 6 + 0 * days, age=1500)
    short, long = (forecast_shop(purchases, day, 90)[0].query("source == 'total'") for day in (200, 800))
    assert (short.revenue_high / short.revenue_low).min() > 1.3 * (long.revenue_high / long.revenue_low).median()


@pytest.mark.parametrize(("lifetime", "low", "high"), [(1e9, 0, 0.1), (600, 0.2, 1)])
def test_revenue_is_at_risk_only_where_buyers_leave(lifetime, low, high):
    purchases = simulate_purchases(0, 1460, lambda days: 1.0 * (days < 1000), mean_gap=90, lifetime=lifetime)
    _, histories, forecaster, outlook = fit_shop(purchases, 1459, horizon := make_horizon())
    forecast = forecaster.forecast(histories, outlook, horizon)
    at_risk, _ = forecaster.predict_losses(histories, outlook, horizon, forecast)
    assert low < at_risk.sum() / forecast.distribution.mean.sum() < high


def test_a_yearly_closure_is_expected_again_and_does_not_distort_other_months():
    purchases = simulate_purchases(3, 1100, lambda days: 1.5 + 0 * days, peak_day=335)
    months = forecast_shop(purchases[purchases.day % 365 > 30], 735, 360)[0].query("source == 'total'")
    assert months.expected_revenue.sum() == pytest.approx(months.actual.sum(), rel=0.15)
    assert months.expected_revenue.iloc[0] < 0.2 * months.expected_revenue.median()


def test_periods_are_calendar_months_that_cover_the_horizon():
    edges = get_month_edges(np.datetime64("2024-01-30").astype(int), 45).astype("datetime64[D]")
    assert edges.astype(str).tolist() == ["2024-01-30", "2024-01-31", "2024-02-29", "2024-03-15"]
