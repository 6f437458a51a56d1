{{ regulars.configure_model('churn', materialized='view') }}

with targets as (
    select * from {{ ref('regulars', 'int_target_purchases') }}
)

select
    snapshots.task,
    snapshots.customer_id,
    snapshots.cutoff_date,
    case
        when snapshots.is_matured then coalesce(targets.first_bought_on <= snapshots.cutoff_date + tasks.outcome_days, false)
    end as outcome,
    cast(snapshots.purchases as double) as baseline_score
from {{ ref('regulars', 'task_snapshots') }} as snapshots
inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on snapshots.task = tasks.task
left join targets on snapshots.task = targets.task and snapshots.customer_id = targets.customer_id
-- Exclude customers who buy a target within `lead_days`: their event precedes the outcome window.
where
    tasks.kind in ('upsell', 'life_event')
    and coalesce(targets.first_bought_on > snapshots.cutoff_date + tasks.lead_days, true)
    and tasks.task in (select purchased.task from targets as purchased)
