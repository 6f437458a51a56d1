{{ regulars.configure_model('churn') }}

with tasks as (
    select * from {{ ref('regulars', 'int_binary_tasks') }}
    where kind = 'churn'
),

snapshots as (
    select
        snapshots.*,
        tasks.subject_level,
        tasks.lead_days,
        tasks.outcome_days
    from {{ ref('regulars', 'task_snapshots') }} as snapshots
    inner join tasks on snapshots.task = tasks.task
),

purchase_days as (
    select * from {{ ref('regulars', 'int_subject_days') }}
    where purchases > 0
),

repurchases as (
    select distinct
        snapshots.task,
        snapshots.customer_id,
        snapshots.cutoff_date
    from snapshots
    inner join purchase_days
        on
            snapshots.subject_level = purchase_days.subject_level
            and snapshots.customer_id = purchase_days.subject_id
            and purchase_days.active_on > snapshots.cutoff_date + snapshots.lead_days
            and purchase_days.active_on <= snapshots.cutoff_date + snapshots.outcome_days
    where snapshots.is_matured
)

select
    snapshots.task,
    snapshots.customer_id,
    snapshots.cutoff_date,
    case when snapshots.is_matured then repurchases.customer_id is null end as outcome,
    -- Monotonic in recency and within (0, 1), so it can be served until there are outcomes to calibrate on.
    {{ regulars.divide_safely('snapshots.recency_days + 1', 'snapshots.recency_days + 1 + snapshots.outcome_days') }}
        as baseline_score
from snapshots
left join repurchases
    on
        snapshots.task = repurchases.task
        and snapshots.customer_id = repurchases.customer_id
        and snapshots.cutoff_date = repurchases.cutoff_date
