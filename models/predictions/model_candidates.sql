select
    task,
    model_version,
    candidate,
    log_loss,
    roc_auc,
    is_chosen
from ({{ regulars.select_report_items('int_classification_fits', 'candidates', ['task', 'model_version']) }}) as stored
