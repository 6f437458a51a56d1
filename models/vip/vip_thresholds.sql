{{ regulars.configure_model() }}

select
    threshold,
    true_positives,
    false_positives,
    false_negatives,
    true_negatives,
    accuracy,
    precision,
    recall,
    f1
from {{ ref('regulars', 'int_vip_threshold_counts') }}
where cohort_role = 'test'
