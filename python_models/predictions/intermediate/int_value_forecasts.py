from regulars.clv.serving import forecast_buyers
from regulars.runtime.tables import Table


def model(dbt, session):
    """Forecast each buyer's value, given their churn probability."""
    buyers = dbt.ref("regulars", "int_value_subjects")
    fits = dbt.ref("regulars", "int_value_fits")
    settings = dbt.ref("regulars", "int_value_settings")
    return forecast_buyers(Table(buyers), Table(fits), Table(settings))
