-- The cutoffs at which the value model is fitted: those of the value task, and every third of the churn task's with its
-- earliest, for churn features and base_value_trend. `cutoff_index` is null for the latter.
with calendar as (
    select
        *,
        max(cutoff_index) over (partition by task) as last_index
    from {{ ref('regulars', 'int_cutoff_calendar') }}
),

cutoffs as (
    select
        cutoff_date,
        max(case when task = 'value' then cutoff_index end) as cutoff_index
    from calendar
    where task = 'value' or (task = 'churn' and (cutoff_index % 3 = 1 or cutoff_index = last_index))
    group by cutoff_date
)

select
    *,
    case when cutoff_index <= 1 then 30000 else 5000 end as sample_size
from cutoffs
