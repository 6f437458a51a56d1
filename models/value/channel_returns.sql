{{ regulars.configure_model() }}

-- Spend is often dated on the first day of the week or month that it covers, so each channel's period is extended by
-- the median interval between its dates.
with settings as (
    select * from {{ ref('regulars', 'settings') }}
),

daily_spend as (
    select
        lower(spend.acquisition_channel) as channel_key,
        spend.spent_on,
        min(spend.acquisition_channel) as acquisition_channel,
        sum(spend.amount) as amount
    from {{ ref('regulars', 'stg_marketing_spend') }} as spend
    cross join settings
    where spend.exclusion_reason is null and spend.spent_on <= settings.as_of
    group by 1, 2
),

spend_intervals as (
    select
        *,
        {{ regulars.count_days('lag(spent_on) over (partition by channel_key order by spent_on)', 'spent_on') }} as interval_days
    from daily_spend
),

-- A channel with one spend date has no period, and all of its customers are attributed to that spend.
spend as (
    select
        channel_key,
        min(acquisition_channel) as acquisition_channel,
        cast(sum(amount) as double) as spend,
        case when count(*) > 1 then min(spent_on) end as first_day,
        max(spent_on) + cast(ceil(median(interval_days)) - 1 as int) as last_day
    from spend_intervals
    group by channel_key
),

acquired as (
    select
        spend.channel_key,
        buyers.customer_id,
        buyers.first_purchase_on,
        buyers.tenure_days,
        margins.past_margin_rate,
        customer_values.past_value + customer_values.lifetime_value as total_value
    from {{ ref('regulars', 'int_buyers') }} as buyers
    inner join {{ ref('regulars', 'int_customers') }} as customers on buyers.customer_id = customers.customer_id
    inner join {{ ref('regulars', 'customer_value') }} as customer_values on buyers.customer_id = customer_values.customer_id
    inner join {{ ref('regulars', 'int_customer_margins') }} as margins on buyers.customer_id = margins.customer_id
    inner join spend on lower(customers.acquisition_channel) = spend.channel_key
    where coalesce(buyers.first_purchase_on between spend.first_day and spend.last_day, true)
),

channels as (
    select
        spend.channel_key,
        spend.acquisition_channel,
        spend.spend,
        count(acquired.customer_id) as customers_won,
        {{ regulars.divide_safely('spend.spend', 'count(acquired.customer_id)') }} as acquisition_cost,
        {{ regulars.divide_safely(regulars.sum_exactly('acquired.total_value'), 'count(acquired.customer_id)') }}
            as value_per_customer
    from spend
    left join acquired on spend.channel_key = acquired.channel_key
    group by spend.channel_key, spend.acquisition_channel, spend.spend
),

-- Mean margin per day since the first purchase, over the customers whose tenure includes that day.
margins_by_age as (
    select
        acquired.channel_key,
        greatest({{ regulars.count_days('acquired.first_purchase_on', 'days.active_on') }}, 0) as age,
        0 as customer_count,
        cast(days.revenue as double) * acquired.past_margin_rate as margin
    from acquired
    inner join {{ ref('regulars', 'customer_days') }} as days on acquired.customer_id = days.customer_id
    union all
    select
        channel_key,
        tenure_days as age,
        1 as customer_count,
        0 as margin
    from acquired
),

daily_margins as (
    select
        channel_key,
        age,
        {{ regulars.sum_exactly('margin') }}
        / sum(sum(customer_count)) over (partition by channel_key order by age desc) as margin
    from margins_by_age
    group by channel_key, age
),

cumulative_margins as (
    select
        channel_key,
        age,
        sum(margin) over (partition by channel_key order by age) as margin
    from daily_margins
)

select
    channels.acquisition_channel,
    channels.spend,
    channels.customers_won,
    channels.acquisition_cost,
    channels.value_per_customer,
    {{ regulars.divide_safely('channels.value_per_customer', 'channels.acquisition_cost') }} as value_to_cost,
    min(cumulative_margins.age) as payback_days
from channels
left join cumulative_margins
    on channels.channel_key = cumulative_margins.channel_key and channels.acquisition_cost <= cumulative_margins.margin
group by 1, 2, 3, 4, 5, 6
