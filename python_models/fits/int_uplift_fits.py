from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.uplift.learner import fit_uplift


def model(dbt, session):
    """Fit each campaign variant that is due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    examples = dbt.ref("regulars", "int_uplift_examples")
    arm_examples = dbt.ref("regulars", "int_uplift_arm_examples")
    arms = dbt.ref("regulars", "int_uplift_arms")
    features = dbt.ref("regulars", "int_uplift_feature_list")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_uplift(lifecycle, Table(examples), Table(arm_examples), Table(arms), Table(features))
