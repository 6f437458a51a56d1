from regulars.classification.learner import fit_classifiers
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table


def model(dbt, session):
    """Fit each binary task that is due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    definitions = dbt.ref("regulars", "prediction_tasks")
    features = dbt.ref("regulars", "int_feature_list")
    examples = dbt.ref("regulars", "int_example_features")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_classifiers(lifecycle, Table(definitions), Table(features), Table(examples))
