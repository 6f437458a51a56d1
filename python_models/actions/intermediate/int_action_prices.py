from regulars.runtime.tables import Table
from regulars.uplift.prices import price_actions


def model(dbt, session):
    """Compute each action's shadow price under the budget and capacity limits."""
    dbt.ref("regulars", "library_check")
    sample = dbt.ref("regulars", "int_action_sample")
    return price_actions(Table(sample))
