from regulars.ml.lifecycle import Lifecycle
from regulars.recommendation.catalog import RecommendationInputs
from regulars.recommendation.learner import fit_recommendations
from regulars.runtime.tables import Table


def model(dbt, session):
    """Fit and backtest EASE and the rankers, if due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    products = dbt.ref("regulars", "int_product_snapshots")
    similarities = dbt.ref("regulars", "int_product_similarities")
    customers = dbt.ref("regulars", "int_customer_histories")
    settings = dbt.ref("regulars", "int_recommendation_settings")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_recommendations(
        lifecycle, RecommendationInputs(Table(products), Table(similarities), Table(customers)), Table(settings)
    )
