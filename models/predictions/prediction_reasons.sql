select
    task,
    customer_id,
    rank,
    reason,
    direction,
    is_sensitive
from {{ ref('regulars', 'int_subject_reasons') }}
where subject_level = 'customer'
