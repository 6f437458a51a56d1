from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.segmentation.learner import fit_segments


def model(dbt, session):
    """Fit each segmentation method that is due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    features = dbt.ref("regulars", "int_segment_features")
    feature_list = dbt.ref("regulars", "int_segment_feature_list")
    settings = dbt.ref("regulars", "int_segment_settings")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_segments(lifecycle, Table(features), Table(feature_list), Table(settings))
