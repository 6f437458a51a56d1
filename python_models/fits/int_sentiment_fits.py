from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.sentiment.learner import fit_sentiment


def model(dbt, session):
    """Fit the sentiment classifier, if due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    reviews = dbt.ref("regulars", "int_rated_reviews")
    settings = dbt.ref("regulars", "int_sentiment_settings")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_sentiment(lifecycle, Table(reviews), Table(settings))
