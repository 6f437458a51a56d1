{{ regulars.configure_model() }}

with gaps as (
    select
        *,
        occurred_second - lag(occurred_second) over (partition by customer_id, session_id order by occurred_second) as gap_seconds
    from {{ ref('regulars', 'int_events') }}
    where session_id is null
),

-- Without a `session_id`, the session key is the epoch second of its first event.
sessionised as (
    select
        *,
        cast(max(
            case when coalesce(gap_seconds > 60 * {{ var('regulars_session_minutes') }}, true) then occurred_second end
        ) over (partition by customer_id order by occurred_second) as string) as session_key
    from gaps
    union all
    select
        *,
        null as gap_seconds,
        session_id as session_key
    from {{ ref('regulars', 'int_events') }}
    where session_id is not null
)

select
    customer_id,
    anonymous_id,
    linked_on,
    session_key,
    occurred_on,
    occurred_second,
    event_name,
    case
        {% for role, name in regulars.get_funnel_events().items() %}
            when event_name = {{ regulars.quote_literal(name) }} then '{{ role }}'
        {% endfor %}
        when {{ regulars.matches_pattern('event_name', 'support|ticket|complain|helpdesk') }} then 'support'
    end as role,
    {% for attribute in regulars.get_used_attributes('events') if attribute.kind == 'category' %}
        {{ attribute.column_name }},
    {% endfor %}
    product_id,
    is_further_item
from sessionised
