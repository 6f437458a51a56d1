{{ regulars.configure_model('events') }}

with targets as (
    select * from {{ ref('regulars', 'int_propensity_targets') }}
),

days as (
    select
        occurred_on,
        sum(events) as events
    from {{ ref('regulars', 'int_event_days') }}
    group by occurred_on
)

{{ regulars.select_finding(
    'events', 'learned_from_cart', 'warning', 'buyers',
    "'Purchases by returning visitors are too rare to learn from, so ' || task || ' is the chance of ' || "
        ~ regulars.quote_literal(var('regulars_cart_event') ~ '.'),
    'Supply a longer history, or check regulars_purchase_event.'
) }}
from targets
where goal = 'cart'

union all

{{ regulars.select_finding(
    'events', 'short_window', 'warning', 'null',
    "'The history is short, so purchase_propensity looks ' || "
        ~ regulars.format_count('window_days', 'day') ~ " || ' ahead.'",
    'Supply at least four times regulars_propensity_days of events.'
) }}
from targets
where task = 'purchase_propensity' and window_days < {{ var('regulars_propensity_days') }}

union all

{{ regulars.select_finding(
    'events', 'no_goal_events', 'warning', 'null', "'No event shows a purchase for ' || task || '.'",
    'Check regulars_purchase_event, and that a named product matches product_id.'
) }}
from targets
where task not in (
    select target_days.task from {{ ref('regulars', 'int_target_event_days') }} as target_days
    where target_days.role = 'purchase'
)

union all

{{ regulars.select_finding(
    'events', 'missing_days', 'warning', regulars.count_days('min(occurred_on)', 'max(occurred_on)') ~ ' + 1 - count(*)',
    "'Days without any event on a high-traffic site. Outcome windows with over 30% of such days are not used.'",
    'Supply the missing days.'
) }}
from days
having median(events) >= 50 and {{ regulars.count_days('min(occurred_on)', 'max(occurred_on)') }} + 1 > count(*)
