from regulars.clv.serving import forecast_business
from regulars.runtime.tables import Table


def model(dbt, session):
    """Add future customers and intervals to the buyers' monthly totals."""
    totals = dbt.ref("regulars", "int_monthly_totals")
    demand = dbt.ref("regulars", "int_daily_demand")
    fits = dbt.ref("regulars", "int_value_fits")
    settings = dbt.ref("regulars", "int_value_settings")
    return forecast_business(Table(totals), Table(demand), Table(fits), Table(settings))
