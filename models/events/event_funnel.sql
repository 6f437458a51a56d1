{{ regulars.configure_model() }}

{% set steps = regulars.get_funnel_events() %}

with sessions as (
    select
        {% for role in steps %}
            count(*) filter (where role = '{{ role }}') > 0 as has_{{ role }},
        {% endfor %}
        customer_id
    from {{ ref('regulars', 'int_session_events') }}
    group by customer_id, session_key
),

visitors as (
    select
        {% for role in steps %}
            bool_or(has_{{ role }}) as has_{{ role }},
            count(*) filter (where has_{{ role }}) as {{ role }}_sessions,
        {% endfor %}
        count(*) as sessions
    from sessions
    group by customer_id
),

steps as (
    select
        0 as step,
        'any event' as event_name,
        cast(coalesce(sum(sessions), 0) as bigint) as sessions,
        count(*) as visitors,
        count(*) as visitors_through
    from visitors
    {% for role, name in steps.items() %}
        {% set has_all_steps = 'has_' ~ (steps | list)[:loop.index] | join(' and has_') %}
        union all
        select
            {{ loop.index }} as step,
            {{ regulars.quote_literal(name) }} as event_name,
            cast(coalesce(sum({{ role }}_sessions), 0) as bigint) as sessions,
            count(*) filter (where has_{{ role }}) as visitors,
            count(*) filter (where {{ has_all_steps }}) as visitors_through
        from visitors
    {% endfor %}
)

select
    *,
    {{ regulars.divide_safely('visitors', 'max(visitors) over ()') }} as share_of_visitors,
    {{ regulars.divide_safely('visitors_through', 'lag(visitors_through) over (order by step)') }} as step_rate
from steps
