from regulars.clv.learner import fit_value
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table


def model(dbt, session):
    """Fit and backtest customer value, if due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    examples = dbt.ref("regulars", "int_value_examples")
    outcomes = dbt.ref("regulars", "int_value_outcomes")
    demand = dbt.ref("regulars", "int_daily_demand")
    settings = dbt.ref("regulars", "int_value_settings")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_value(lifecycle, Table(examples), Table(outcomes), Table(demand), Table(settings))
