{{ regulars.configure_model() }}

with changes as (
    {% for day, sign in [('started_on', 1), ('covered_until', -1)] %}
        select
            customer_id,
            {{ regulars.get_period_number("'month'", day) }} as month_number,
            {{ sign }} as subscriptions,
            {{ sign }} * coalesce(monthly_amount, 0) as amount
        from {{ ref('regulars', 'int_subscription_periods') }}
        where {{ day }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Each customer's state is compared between consecutive month ends.
balances as (
    select
        month_number,
        sum(amount) as change,
        sum(sum(subscriptions)) over (partition by customer_id order by month_number) > 0 as is_active,
        sum(sum(subscriptions)) over (partition by customer_id order by month_number) > sum(subscriptions) as was_active,
        month_number = min(month_number) over (partition by customer_id) as is_first
    from changes
    group by customer_id, month_number
),

{% set movements = {
    'new': 'is_active and not was_active and is_first',
    'won_back': 'is_active and not was_active and not is_first',
    'lost': 'was_active and not is_active',
} %}
monthly as (
    select
        month_number,
        {% for name, condition in movements.items() %}
            count(*) filter (where {{ condition }}) as {{ name }}_subscribers,
            sum(abs(change)) filter (where {{ condition }}) as {{ name }}_revenue,
        {% endfor %}
        sum(greatest(change, 0)) filter (where is_active and was_active) as expansion_revenue,
        sum(greatest(-change, 0)) filter (where is_active and was_active) as contraction_revenue,
        sum(change) as net_revenue
    from balances
    group by month_number
),

month_range as (
    select
        min(monthly.month_number) as first_month,
        max({{ regulars.get_period_number("'month'", 'settings.as_of') }}) as last_month
    from monthly
    cross join {{ ref('regulars', 'settings') }} as settings
    having count(*) > 0
),

spine as (
    select {{ regulars.generate_integers('first_month', 'last_month') }} as month_number from month_range
),

monthly_totals as (
    select
        {{ regulars.get_period_start("'month'", 'spine.month_number') }} as month_start,
        {% for name in movements %}
            coalesce(monthly.{{ name }}_subscribers, 0) as {{ name }}_subscribers,
        {% endfor %}
        {% for name in movements | list + ['expansion', 'contraction', 'net'] %}
            cast(coalesce(monthly.{{ name }}_revenue, 0) as double) as {{ name }}_revenue,
        {% endfor %}
        cast(sum(monthly.new_subscribers + monthly.won_back_subscribers - monthly.lost_subscribers) over (
            order by spine.month_number
        ) as bigint) as subscribers,
        cast(sum(monthly.net_revenue) over (order by spine.month_number) as double) as recurring_revenue
    from spine
    left join monthly on spine.month_number = monthly.month_number
)

select
    *,
    {{ regulars.divide_safely('lost_subscribers', 'lag(subscribers) over (order by month_start)') }} as churn_rate
from monthly_totals
