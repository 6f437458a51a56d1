select
    task,
    customer_id,
    probability,
    ventile,
    is_flagged,
    model_version,
    served,
    is_sensitive
from {{ ref('regulars', 'subject_predictions') }}
where subject_level = 'customer'
