select
    task,
    model_version,
    predicted_as_of,
    examples,
    predicted_rate,
    actual_rate,
    roc_auc,
    brier,
    coalesce(metric, 'roc_auc') as metric,
    coalesce(metric_value, roc_auc) as metric_value,
    predicted_total,
    actual_total
from {{ ref('regulars', 'accuracy_store').render() }}
