from regulars.clv.serving import predict_churn_features
from regulars.runtime.tables import Table


def model(dbt, session):
    """Compute the purchase model's predictions at each cutoff date, as churn features."""
    summaries = dbt.ref("regulars", "int_churn_summaries")
    fits = dbt.ref("regulars", "int_value_fits")
    settings = dbt.ref("regulars", "int_value_settings")
    return predict_churn_features(Table(summaries), Table(fits), Table(settings))
