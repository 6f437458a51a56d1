from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.survival.learner import fit_subscriptions


def model(dbt, session):
    """Fit the hazard model and the renewal model, if due."""
    tasks = dbt.ref("regulars", "int_tasks")
    totals = dbt.ref("regulars", "int_daily_totals")
    store = dbt.ref("regulars", "model_store")
    spells = dbt.ref("regulars", "int_spell_covariates")
    covariates = dbt.ref("regulars", "int_survival_covariate_list")
    renewals = dbt.ref("regulars", "int_renewal_counts")
    lifecycle = Lifecycle(Table(tasks), Table(totals), Table(store))
    return fit_subscriptions(lifecycle, Table(spells), Table(covariates), Table(renewals))
