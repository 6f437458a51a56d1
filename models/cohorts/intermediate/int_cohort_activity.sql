{{ regulars.configure_model() }}

with buyers as (
    select
        buyers.customer_id,
        buyers.first_purchase_on,
        coalesce(customers.acquisition_channel, 'unknown') as acquisition_channel
    from {{ ref('regulars', 'int_buyers') }} as buyers
    inner join {{ ref('regulars', 'int_customers') }} as customers on buyers.customer_id = customers.customer_id
),

channels as (
    select
        acquisition_channel,
        row_number() over (order by count(*) desc, acquisition_channel asc) as size_rank
    from buyers
    group by acquisition_channel
),

-- `previous_day` identifies the first purchase day in each period, which avoids a count(distinct).
purchase_days as (
    select
        customer_id,
        active_on,
        purchases,
        revenue,
        lag(active_on) over (partition by customer_id, purchases > 0 order by active_on) as previous_day
    from {{ ref('regulars', 'customer_days') }}
),

days as (
    select
        buyers.first_purchase_on,
        case
            when channels.size_rank <= {{ var('regulars_cohort_channels') }} then buyers.acquisition_channel
            else 'other'
        end as acquisition_channel,
        -- A refund dated before the first purchase counts in the first period, so that revenue adds up.
        greatest(purchase_days.active_on, buyers.first_purchase_on) as active_on,
        {% for grain in ['day', 'week', 'month'] %}
            count(*) filter (
                where purchase_days.purchases > 0 and (
                    {{ regulars.get_period_number("'" ~ grain ~ "'", 'purchase_days.previous_day') }} is distinct from
                    {{ regulars.get_period_number("'" ~ grain ~ "'", 'purchase_days.active_on') }}
                )
            ) as first_in_{{ grain }},
        {% endfor %}
        sum(purchase_days.purchases) as purchases,
        sum(purchase_days.revenue) as revenue
    from purchase_days
    inner join buyers on purchase_days.customer_id = buyers.customer_id
    inner join channels on buyers.acquisition_channel = channels.acquisition_channel
    group by 1, 2, 3
),

grains (grain) as (
    values ('day'), ('week'), ('month')
)

select
    grains.grain,
    days.acquisition_channel,
    {{ regulars.get_period_number('grains.grain', 'days.first_purchase_on') }} as cohort_number,
    {{ regulars.get_period_number('grains.grain', 'days.active_on') }} as period_number,
    cast(sum(
        case grains.grain when 'day' then days.first_in_day when 'week' then days.first_in_week else days.first_in_month end
    ) as bigint) as active_customers,
    cast(sum(days.purchases) as bigint) as purchases,
    sum(days.revenue) as revenue
from days
cross join grains
group by 1, 2, 3, 4
