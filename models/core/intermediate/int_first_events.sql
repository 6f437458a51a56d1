{% set attributes = regulars.get_input_attributes('events') %}

-- One row per visitor, with the attributes of their first event. min() breaks ties within a second.
with first_events as (
    select
        customer_id,
        min(occurred_second) as occurred_second
    from {{ ref('regulars', 'int_events') }}
    group by customer_id
)

select
    events.customer_id,
    {% for attribute in attributes %}
        min(events.{{ attribute.name }}) as {{ attribute.name }},
    {% endfor %}
    min(events.occurred_on) as first_seen_on
from {{ ref('regulars', 'int_events') }} as events
inner join first_events
    on events.customer_id = first_events.customer_id and events.occurred_second = first_events.occurred_second
group by events.customer_id
