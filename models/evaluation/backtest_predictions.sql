select
    task,
    model_version,
    customer_id,
    cutoff_date as snapshot_on,
    outcome,
    weight,
    value_at_stake,
    probability,
    rule_probability
from ({{ regulars.select_report_items('int_classification_fits', 'backtest', ['task', 'model_version']) }}) as stored
