from regulars.runtime.tables import Table
from regulars.uplift.comparisons import fit_comparisons


def model(dbt, session):
    """Test each comparison for random assignment, and fit a propensity model where the test fails."""
    dbt.ref("regulars", "library_check")
    contacts = dbt.ref("regulars", "int_contact_covariates")
    campaigns = dbt.ref("regulars", "int_campaigns")
    features = dbt.ref("regulars", "int_uplift_feature_list")
    return fit_comparisons(Table(contacts), Table(campaigns), Table(features))
