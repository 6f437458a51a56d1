{{ regulars.configure_model('events') }}

with tasks as (
    select
        tasks.task,
        tasks.outcome_days,
        targets.goal
    from {{ ref('regulars', 'int_binary_tasks') }} as tasks
    inner join {{ ref('regulars', 'int_propensity_targets') }} as targets on tasks.task = targets.task
    where tasks.kind = 'propensity'
),

daily_events as (
    select
        occurred_on,
        sum(events) as events
    from {{ ref('regulars', 'int_event_days') }}
    group by occurred_on
),

traffic as (
    select median(events) >= 50 as is_high from daily_events
),

-- On a high-traffic site, a day without events is missing data. Cutoffs with events on under 70% of the outcome
-- window's days are dropped, since their outcomes would be false negatives.
cutoffs as (
    select
        candidates.task,
        candidates.cutoff_date,
        candidates.is_matured
    from {{ ref('regulars', 'int_example_cutoffs') }} as candidates
    inner join tasks on candidates.task = tasks.task
    cross join traffic
    left join daily_events
        on
            candidates.cutoff_date < daily_events.occurred_on
            and daily_events.occurred_on <= candidates.cutoff_date + tasks.outcome_days
    group by candidates.task, candidates.cutoff_date, candidates.is_matured, tasks.outcome_days, traffic.is_high
    having
        not candidates.is_matured
        or count(daily_events.occurred_on) >= case when traffic.is_high then 0.7 * tasks.outcome_days else 1 end
),

visitors as (
    select
        cutoffs.*,
        activity.subject_id,
        min(activity.customer_id) as customer_id,
        sum(activity.view_events) as views,
        {{ regulars.count_days('max(activity.occurred_on)', 'cutoffs.cutoff_date') }} as recency_days
    from {{ ref('regulars', 'int_activity_days') }} as activity
    inner join cutoffs on {{ regulars.is_known_activity('activity', 'cutoffs.cutoff_date') }}
    group by cutoffs.task, cutoffs.cutoff_date, cutoffs.is_matured, activity.subject_id
),

target_activity as (
    select
        cutoffs.task,
        cutoffs.cutoff_date,
        targets.customer_id,
        bool_or(targets.role = tasks.goal and targets.occurred_on > cutoffs.cutoff_date) as has_reached_goal,
        count(*) filter (where targets.role = 'view' and targets.occurred_on <= cutoffs.cutoff_date) as days_viewed
    from {{ ref('regulars', 'int_target_event_days') }} as targets
    inner join tasks on targets.task = tasks.task
    inner join cutoffs
        on
            targets.task = cutoffs.task
            and targets.occurred_on > cutoffs.cutoff_date - {{ var('regulars_propensity_history_days') }}
            and targets.occurred_on <= cutoffs.cutoff_date + tasks.outcome_days
    group by cutoffs.task, cutoffs.cutoff_date, targets.customer_id
)

select
    visitors.task,
    visitors.subject_id as customer_id,
    visitors.cutoff_date,
    case when visitors.is_matured then coalesce(target_activity.has_reached_goal, false) end as outcome,
    -- For a product task, each day with a view of that product has the weight of 1,000 other views.
    (visitors.views + 1000 * coalesce(target_activity.days_viewed, 0)) / (visitors.recency_days + 1) as baseline_score
from visitors
left join target_activity on visitors.task = target_activity.task and visitors.cutoff_date = target_activity.cutoff_date
    and visitors.customer_id = target_activity.customer_id
