{{ regulars.configure_model('vip', materialized='view') }}

select
    tasks.task,
    outcomes.customer_id,
    outcomes.first_purchase_on + ({{ var('regulars_vip_learning_days') }} - 1) as cutoff_date,
    outcomes.is_vip as outcome,
    outcomes.spend as baseline_score
from {{ ref('regulars', 'int_vip_outcomes') }} as outcomes
inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on tasks.kind = 'vip'
where
    not outcomes.is_learning
    and not outcomes.is_early_vip
    and (outcomes.is_vip is not null or not outcomes.is_decided)
