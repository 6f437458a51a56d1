{{ config(enabled=regulars.has_input('order_lines')) }}

select
    subject_id as account_id,
    lifecycle_stage,
    recency_days,
    usual_gap_days
from {{ ref('regulars', 'subject_lifecycle') }}
where subject_level = 'account'
