{{ regulars.configure_model() }}

{% set event_days = ref('regulars', 'int_event_days') %}
{% set other_event_names = regulars.query_if_built(
    event_days, 'select event_name from ' ~ event_days ~ ' where role is null group by 1 order by sum(events) desc, 1 limit 12'
) | map('first') | sort %}

with sessions as (
    select
        subject_id,
        customer_id,
        known_from,
        known_until,
        occurred_on,
        count(*) as events,
        least(max(occurred_second) - min(occurred_second), 7200) as seconds,
        {% for role in ['view', 'cart', 'checkout', 'purchase', 'support'] %}
            count(*) filter (where role = '{{ role }}') as {{ role }}_events,
        {% endfor %}
        {% for name in other_event_names %}
            count(*) filter (where event_name = {{ regulars.quote_literal(name) }}) as other_{{ loop.index }},
        {% endfor %}
        count(distinct case when role = 'view' then product_id end) as products
    from {{ ref('regulars', 'int_identified_events') }}
    where not is_further_item
    group by subject_id, customer_id, known_from, known_until, occurred_on, session_key
)

select
    subject_id,
    customer_id,
    known_from,
    known_until,
    occurred_on,
    {% for column in ['events', 'seconds', 'products', 'view_events', 'cart_events', 'checkout_events', 'purchase_events',
        'support_events'] %}
        cast(sum({{ column }}) as int) as {{ column }},
    {% endfor %}
    {% for name in other_event_names %}
        cast(sum(other_{{ loop.index }}) as int)
            as usage__{{ modules.re.sub('[^a-z0-9]+', '_', name)[:30] }}_{{ local_md5(name)[:4] }},
    {% endfor %}
    cast(count(*) as int) as sessions
from sessions
group by subject_id, customer_id, known_from, known_until, occurred_on
