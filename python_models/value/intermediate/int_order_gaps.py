from regulars.clv.serving import forecast_gaps
from regulars.runtime.tables import Table


def model(dbt, session):
    """Predict the days from each buyer's last order to their next."""
    buyers = dbt.ref("regulars", "int_current_summaries")
    fits = dbt.ref("regulars", "int_value_fits")
    return forecast_gaps(Table(buyers), Table(fits))
