from regulars.runtime.tables import Table
from regulars.survival.forecasts import forecast_survival


def model(dbt, session):
    """Forecast each active subscriber's survival."""
    spells = dbt.ref("regulars", "int_spell_covariates")
    fit = dbt.ref("regulars", "int_subscription_fits")
    return forecast_survival(Table(spells), Table(fit))
