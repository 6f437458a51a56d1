-- The dates from which each task forecasts. Index 0 is the as-of date. Index 1 is the latest date whose outcome period
-- has ended, and each further index is one step earlier.
with tasks as (
    select
        *,
        lead_days + window_days as horizon_days,
        cast(greatest(ceil((lead_days + window_days) / steps_per_horizon), min_step_days) as int) as step_days
    from {{ ref('regulars', 'int_tasks') }}
    where cutoff_count > 0
),

indexed as (
    select
        *,
        {{ regulars.generate_integers(0, 'cutoff_count') }} as cutoff_index
    from tasks
),

cutoffs as (
    select
        *,
        as_of - case when cutoff_index = 0 then 0 else horizon_days + (cutoff_index - 1) * step_days end as cutoff_date
    from indexed
)

select
    task,
    cutoff_index,
    cutoff_date,
    window_days
from cutoffs
where cutoff_index = 0 or (window_days >= min_window_days and cutoff_date >= history_from + least(horizon_days, 7))
