select
    task,
    customer_id as account_id,
    probability,
    ventile,
    is_flagged,
    model_version,
    served,
    is_sensitive
from {{ ref('regulars', 'int_subject_predictions') }}
where subject_level = 'account'
