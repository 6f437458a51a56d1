"""What users would otherwise write, on pandas and its neighbours: `python stack.py DATA_DIRECTORY AS_OF MODULE...`.

It runs in an environment of its own, because lifelines needs an older pandas. Each module reads the Parquet inputs in
DATA_DIRECTORY, fits once with no backtest, and writes its main tables to DATA_DIRECTORY/peers.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

DATA_DIRECTORY, AS_OF = Path(sys.argv[1]), pd.Timestamp(sys.argv[2])
DAYS = 90
Tables = dict[str, pd.DataFrame]


@cache
def lines() -> pd.DataFrame:
    rows = pd.read_parquet(DATA_DIRECTORY / "order_lines.parquet", read_dictionary=["customer_id", "product_id"])
    return rows[rows.customer_id.notna() & (rows.ordered_at <= AS_OF)]


@cache
def days() -> pd.DataFrame:
    daily = lines().assign(lines=lines().amount >= 0).groupby(["customer_id", "ordered_at"], observed=True)
    return daily[["amount", "lines"]].sum().reset_index().query("lines > 0")


@cache
def features(day: pd.Timestamp) -> pd.DataFrame:
    past = days()[days().ordered_at <= day]
    past = past.assign(age=(day - past.ordered_at).dt.days)
    windows = {
        f"{name}_{n}": (past.age < n) * column
        for n in (30, 90, 180, 365)
        for name, column in [("days", 1), ("spend", past.amount)]
    }
    totals = (
        past.assign(**windows)
        .groupby("customer_id", observed=True)
        .agg(
            recency=("age", "min"),
            tenure=("age", "max"),
            frequency=("age", "size"),
            spend=("amount", "sum"),
            lines=("lines", "mean"),
            **{name: (name, "sum") for name in windows},
        )
    )
    return totals.assign(
        gap=(totals.tenure - totals.recency) / (totals.frequency - 1), order=totals.spend / totals.frequency
    )


def rfm() -> Tables:
    totals = (
        lines()
        .groupby("customer_id", observed=True)
        .agg(last=("ordered_at", "max"), frequency=("order_id", "nunique"), monetary=("amount", "sum"))
    )
    return {"rfm": totals.join(np.ceil(5 * totals.rank(pct=True)), rsuffix="_score").reset_index()}


def cohorts() -> Tables:
    tables = {}
    for grain in "DWM":
        period = days().ordered_at.dt.to_period(grain).astype("int64")
        active = days().assign(period=period, cohort=period.groupby(days().customer_id, observed=True).transform("min"))
        tables[f"cohorts_{grain}"] = (
            active.groupby(["cohort", "period"])
            .agg(active=("customer_id", "nunique"), revenue=("amount", "sum"))
            .reset_index()
        )
    return tables


def value() -> Tables:
    from lifetimes import BetaGeoFitter, GammaGammaFitter
    from lifetimes.utils import summary_data_from_transaction_data

    sales = days().assign(customer_id=days().customer_id.astype(str))
    summary = summary_data_from_transaction_data(
        sales, "customer_id", "ordered_at", "amount", observation_period_end=AS_OF
    )
    history, repeat = (summary.frequency, summary.recency, summary["T"]), summary.query("monetary_value > 0")
    purchases = BetaGeoFitter(0.001).fit(*history)
    spend = GammaGammaFitter(
        0.001,
    ).fit(repeat.frequency, repeat.monetary_value, q_constraint=True)
    summary["probability_alive"] = purchases.conditional_probability_alive(*history)
    summary["expected_revenue"] = purchases.predict(DAYS, *history) * spend.conditional_expected_average_profit(
        summary.frequency, summary.monetary_value
    )
    summary["lifetime_value"] = spend.customer_lifetime_value(purchases, *history, summary.monetary_value, time=60)
    return {"value": summary.reset_index()}


def recommendations() -> Tables:
    from implicit.nearest_neighbours import CosineRecommender
    from scipy import sparse

    sales = lines()[lines().amount >= 0]
    customers, products = sales.customer_id.cat, sales.product_id.cat
    bought = sparse.csr_matrix((np.ones(len(sales)), (customers.codes, products.codes))).sign()
    model, lists = CosineRecommender(K=50), []
    model.fit(bought, show_progress=False)
    for name in ("discover", "next_basket"):
        top, score = model.recommend(np.arange(bought.shape[0]), bought, 10, name == "discover")
        row, _ = np.nonzero(top >= 0)
        listed = {
            "customer_id": pd.Categorical.from_codes(row, customers.categories),
            "product_id": pd.Categorical.from_codes(top[top >= 0], products.categories),
            "score": score[top >= 0],
        }
        lists.append(
            pd.DataFrame(listed).assign(list_name=pd.Categorical([name], ["discover", "next_basket"]).repeat(len(row)))
        )
    return {"recommendations": pd.concat(lists)}


def predictions() -> Tables:
    from sklearn.ensemble import HistGradientBoostingClassifier

    examples = []
    for day in (AS_OF - pd.Timedelta(days=DAYS + back) for back in (0, 30, 60, 90)):
        active, later = features(day).query("recency < 365"), days()[(days().ordered_at - day).dt.days.between(1, DAYS)]
        examples.append(active.assign(churned=~active.index.isin(later.customer_id)))
    known, today = pd.concat(examples), features(AS_OF).query("recency < 365")
    model = HistGradientBoostingClassifier(max_depth=3, random_state=0).fit(known[today.columns], known.churned)
    return {"predictions": pd.DataFrame({"customer_id": today.index, "probability": model.predict_proba(today)[:, 1]})}


def subscriptions() -> Tables:
    from lifelines import CoxPHFitter, KaplanMeierFitter

    rows = pd.read_parquet(DATA_DIRECTORY / "subscriptions.parquet").query("started_at <= @AS_OF")
    spells = (
        rows.assign(ended_at=rows.ended_at.fillna(pd.Timestamp("2200")))
        .groupby("customer_id")
        .agg({"started_at": "min", "ended_at": "max", "plan": "first", "payment": "first", "billing_months": "first"})
    )
    months, has_ended = (
        (spells.ended_at.clip(upper=AS_OF) - spells.started_at).dt.days // 30.4,
        spells.ended_at <= AS_OF,
    )
    curves = [
        KaplanMeierFitter().fit(months[group.index], has_ended[group.index]).survival_function_
        for _, group in spells.groupby("plan")
    ]
    x = pd.get_dummies(spells[["plan", "payment", "billing_months"]], drop_first=True)
    cox = CoxPHFitter().fit(x.assign(months=months, has_ended=has_ended), "months", "has_ended")
    stays = cox.predict_survival_function(x[~has_ended], [1, 3, 6, 12], conditional_after=months[~has_ended])
    return {
        "curves": pd.concat(curves),
        "subscriptions": stays.T.add_prefix("stays_")
        .rename(columns={"stays_3.0": "stays_3_months"})
        .reset_index(names="customer_id"),
    }


def segments() -> Tables:
    from sklearn.cluster import DBSCAN, KMeans
    from sklearn.metrics import silhouette_score
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.preprocessing import scale

    points = scale(np.log1p(features(AS_OF)[["recency", "tenure", "frequency", "order", "lines"]].clip(lower=0)))
    sample = np.random.default_rng(0).permutation(points)[:10_000]
    best = max(
        (KMeans(k, n_init=4, random_state=0).fit(sample) for k in range(3, 11)),
        key=lambda fit: silhouette_score(sample[:1500], fit.labels_[:1500]),
    )
    dense = DBSCAN(3, min_samples=10, p=0.5, metric="minkowski", algorithm="brute").fit_predict(sample)
    density = KNeighborsClassifier(1).fit(sample, dense).predict(points)
    return {
        "segments": pd.DataFrame(
            {"customer_id": features(AS_OF).index, "persona": best.predict(points), "density": density}
        )
    }


def campaigns() -> Tables:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.model_selection import KFold
    from sklift.models import TwoModels

    customers = pd.read_parquet(DATA_DIRECTORY / "customers.parquet").set_index("customer_id")
    x = pd.get_dummies(customers[["age", "region", "acquisition_channel"]]).astype(float)
    contacts, scores = pd.read_parquet(DATA_DIRECTORY / "campaign_contacts.parquet").query("sent_at <= @AS_OF"), []
    for (campaign, variant), _ in contacts[~contacts.is_control].groupby(["campaign_id", "variant"]):
        trial = contacts[(contacts.campaign_id == campaign) & (contacts.is_control | (contacts.variant == variant))]
        for _, fold in KFold(5, shuffle=True, random_state=0).split(x):
            train = trial[~trial.customer_id.isin(x.index[fold])]
            model = TwoModels(*(HistGradientBoostingClassifier(max_depth=3, random_state=0) for _ in "tc"))
            model.fit(
                x.loc[train.customer_id].to_numpy(), train.converted.to_numpy(int), (~train.is_control).to_numpy(int)
            )
            scores.append(
                pd.DataFrame(
                    {"customer_id": x.index[fold], "variant": variant, "uplift": model.predict(x.iloc[fold].to_numpy())}
                )
            )
    return {
        "results": contacts.groupby(["campaign_id", "variant"]).converted.mean().reset_index(),
        "campaigns": pd.concat(scores),
    }


if __name__ == "__main__":
    (DATA_DIRECTORY / "peers").mkdir(exist_ok=True)
    for module in sys.argv[3:]:
        for name, table in globals()[module]().items():
            table.to_parquet(DATA_DIRECTORY / "peers" / f"{name}.parquet")
