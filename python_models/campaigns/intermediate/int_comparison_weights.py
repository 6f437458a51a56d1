from regulars.runtime.tables import Table
from regulars.uplift.comparisons import compute_weights


def model(dbt, session):
    """Give each contact of an adjusted comparison its overlap weight and expected outcomes."""
    contacts = dbt.ref("regulars", "int_contact_covariates")
    comparisons = dbt.ref("regulars", "int_comparison_models")
    return compute_weights(Table(contacts), Table(comparisons))
