{{ regulars.configure_model('events') }}

-- The goal event of each task: 'purchase', or 'cart' where there are under 50 buyers. Only goals after a visitor's
-- first day count, since earlier ones have no example.
with goal_counts as (
    select
        target_days.task,
        count(distinct case when target_days.role = 'purchase' then target_days.customer_id end) as buyers,
        count(distinct case when target_days.role = 'cart' then target_days.customer_id end) as cart_users
    from {{ ref('regulars', 'int_target_event_days') }} as target_days
    inner join {{ ref('regulars', 'int_first_events') }} as first_events
        on target_days.customer_id = first_events.customer_id and target_days.occurred_on > first_events.first_seen_on
    group by target_days.task
)

select
    tasks.task,
    case when goal_counts.buyers < 50 and goal_counts.cart_users > goal_counts.buyers then 'cart' else 'purchase' end as goal,
    coalesce(goal_counts.buyers, 0) as buyers,
    tasks.window_days
from {{ ref('regulars', 'int_tasks') }} as tasks
left join goal_counts on tasks.task = goal_counts.task
where tasks.kind = 'propensity'
