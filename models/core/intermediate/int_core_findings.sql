with settings as (
    select
        *,
        {{ regulars.count_days('first_order_on', 'as_of') }} + 1 as history_days,
        {{ regulars.count_days('last_order_on', 'as_of') }} as days_since_last_order
    from {{ ref('regulars', 'settings') }}
),

order_days as (
    select
        active_on,
        lag(active_on) over (order by active_on) as previous_day
    from {{ ref('regulars', 'customer_days') }}
    group by active_on
),

repeated_lines as (
    select
        count(*) - 1 as duplicate_count,
        amount
    from {{ ref('regulars', 'int_order_lines') }}
    where order_id is not null and product_id is not null
    group by order_id, product_id, ordered_on, amount
    having count(*) > 1
)

{{ regulars.select_finding(
    'order_lines', 'thin_history', 'warning', 'null',
    "'The history is thin: ' || history_days || ' days. Seasons, slow buyers and churn cannot be seen in it yet.'",
    'Supply at least six months of orders, and preferably two years.'
) }}
from settings
where history_days < 180

union all

{{ regulars.select_finding(
    'order_lines', 'orders_end_early', 'warning', 'null',
    "'The last order is ' || days_since_last_order || ' days before the as-of date, so every customer looks absent.'",
    'Supply the missing orders, or leave regulars_as_of unset.'
) }}
from settings
where days_since_last_order > 14

union all

{{ regulars.select_finding(
    'order_lines', 'gap_in_history', 'warning', 'null',
    "'Nobody ordered between ' || cast(previous_day as string) || ' and ' || cast(active_on as string) || '.'",
    'Look for a mistyped date or a missing export. If the later date is the mistake, set regulars_as_of.'
) }}
from order_days
where {{ regulars.count_days('previous_day', 'active_on') }} > 180

union all

{{ regulars.select_finding(
    'order_lines', 'repeated_lines', 'info', 'sum(duplicate_count)',
    "'Lines with the order, product, day and amount of another line. All of them count.'",
    'If exports overlap, remove the repeats before the build.', 'sum(duplicate_count * amount)'
) }}
from repeated_lines
having count(*) > 0

{% for name in ['customers', 'products'] if regulars.has_input(name) %}
    union all

    {{ regulars.select_finding(
        name, 'unlisted_' ~ name, 'info', 'count(*)',
        "'These " ~ name ~ " appear in other inputs only. They count, without the details that this input gives.'",
        'Check that ' ~ name[:-1] ~ '_id is written alike in every input.'
    ) }}
    from {{ ref('regulars', 'int_' ~ name) }}
    where not is_listed
    having count(*) > 0
{% endfor %}

{% for check_name, severity, statuses, remedy in [
    ('attribute_left_out', 'info', ['excluded', 'empty', 'constant', 'date', 'identifier'], none),
    ('protected_attribute', 'info', ['protected'], 'To use it where the law allows, list it in regulars_include_attributes.'),
    ('possible_leak', 'warning', ['leak'],
        'If it never changes after a customer signs up, list it in regulars_include_attributes.'),
] %}
    union all

    {{ regulars.select_finding(
        none, check_name, severity, 'null', "attribute || ' is left out of every model. ' || reason", remedy
    ) }}
    from {{ ref('regulars', 'customer_attributes') }}
    where status in ({{ regulars.quote_literals(statuses) }})
{% endfor %}

{% for name, declaration in regulars.get_inputs().items() if declaration.attributes %}
    union all

    {{ regulars.select_finding(
        name, 'stray_values', 'warning', 'count(*)',
        "'Stray values in columns of numbers count as blank: ' || min(attribute_parse_error) || '.'",
        'Correct them.'
    ) }}
    from {{ ref('regulars', 'stg_' ~ name) }}
    where attribute_parse_error is not null and exclusion_reason is null
    having count(*) > 0
{% endfor %}
