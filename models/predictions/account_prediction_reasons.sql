select
    task,
    customer_id as account_id,
    rank,
    reason,
    direction,
    is_sensitive
from {{ ref('regulars', 'subject_reasons') }}
where subject_level = 'account'
