{{ regulars.configure_model('churn') }}

select
    subject_id as customer_id,
    lifecycle_stage,
    recency_days,
    usual_gap_days
from {{ ref('regulars', 'int_subject_lifecycle') }}
where subject_level = 'customer'
