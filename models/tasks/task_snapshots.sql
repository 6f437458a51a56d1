-- One row per task, cutoff and subject with a purchase in the previous 365 days. The cutoffs are the as-of date, for
-- scoring, and past dates whose outcomes are known.
with tasks as (
    select * from {{ ref('regulars', 'int_binary_tasks') }}
    where kind in ('churn', 'upsell', 'life_event', 'own')
),

purchase_days as (
    select * from {{ ref('regulars', 'int_subject_days') }}
    where purchases > 0
),

past_cutoffs as (
    select * from {{ ref('regulars', 'int_example_cutoffs') }}
    where is_matured and task in (select tasks.task from tasks)
),

subjects as (
    select
        subject_level,
        subject_id,
        max(active_on) as last_purchase_on,
        sum(purchases) as purchases,
        count(*) over (partition by subject_level) as subject_count
    from purchase_days
    group by subject_level, subject_id
),

-- Training reads a bounded sample, so past cutoffs are computed for a sample of the subjects only.
sampled_subjects as (
    select
        subject_level,
        subject_id
    from subjects
    where {{ regulars.is_sampled('subject_id', '3 * ' ~ var('regulars_training_rows') ~ ' / subject_count') }}
),

snapshots as (
    select
        past_cutoffs.task,
        purchase_days.subject_id,
        past_cutoffs.cutoff_date,
        true as is_matured,
        max(purchase_days.active_on) as last_purchase_on,
        sum(purchase_days.purchases) as purchases
    from purchase_days
    inner join sampled_subjects
        on purchase_days.subject_level = sampled_subjects.subject_level and purchase_days.subject_id = sampled_subjects.subject_id
    inner join past_cutoffs
        on purchase_days.subject_level = past_cutoffs.subject_level and purchase_days.active_on <= past_cutoffs.cutoff_date
    group by past_cutoffs.task, purchase_days.subject_id, past_cutoffs.cutoff_date

    union all

    select
        tasks.task,
        subjects.subject_id,
        settings.as_of as cutoff_date,
        false as is_matured,
        subjects.last_purchase_on,
        subjects.purchases
    from subjects
    inner join tasks on subjects.subject_level = tasks.subject_level
    cross join {{ ref('regulars', 'settings') }} as settings
)

select
    task,
    subject_id as customer_id,
    cutoff_date,
    cutoff_date as snapshot_on,
    is_matured,
    {{ regulars.count_days('last_purchase_on', 'cutoff_date') }} as recency_days,
    cast(purchases as int) as purchases
from snapshots
where last_purchase_on > cutoff_date - 365
