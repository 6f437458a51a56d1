-- depends_on: {{ ref('regulars', 'int_input_errors') }}

with dates as (
    {% for name, declaration in regulars.get_inputs().items() if declaration.as_of_role %}
        select
            '{{ name }}' as input,
            {{ (declaration.as_of_role == 'activity') | lower }} as is_activity,
            cast({{ declaration.date_column }} as date) as dated_on
        from {{ ref('regulars', 'stg_' ~ name) }}
        -- An order without a customer still shows that the shop was trading.
        where exclusion_reason is null{{ " or exclusion_reason = 'no_customer'" if name == 'order_lines' }}
        union all
    {% endfor %}
    select
        'cancellations' as input,
        false as is_activity,
        ended_at as dated_on
    from {{ ref('regulars', 'stg_subscriptions') }}
    where exclusion_reason is null
),

spans as (
    select
        min(dated_on) filter (where input = 'order_lines') as first_order_on,
        max(dated_on) filter (where input = 'order_lines') as last_order_on,
        max(dated_on) filter (where is_activity) as last_activity_on,
        max(dated_on) filter (where input in ('subscriptions', 'cancellations')) as last_subscription_change_on,
        max(dated_on) as last_date_on
    from dates
    where dated_on <= {{ regulars.get_max_date() }}
)

select
    {% if var('regulars_as_of') %}
        {{ regulars.get_max_date() }} as as_of,
    {% else %}
        case
            -- Weeks that the orders do not cover would look like churn.
            when last_activity_on > last_order_on + 14 then last_order_on
            when last_order_on is not null then last_activity_on
            else coalesce(greatest(last_activity_on, last_subscription_change_on), last_date_on, {{ regulars.get_today() }})
        end as as_of,
    {% endif %}
    first_order_on,
    last_order_on,
    {{ 0 if invocation_args_dict.get('selector') == 'retrain' else var('regulars_retrain_days') }} as retrain_days,
    cast({{ var('regulars_drift_limit') }} as double) as drift_limit
from spans
