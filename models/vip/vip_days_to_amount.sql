{{ regulars.configure_model() }}

-- Kaplan-Meier estimate of the days until cumulative spend reaches `vip_amount`. Customers below it are censored at
-- their tenure.
with buyers as (
    select * from {{ ref('regulars', 'int_buyers') }}
),

amount as (
    select * from {{ ref('regulars', 'int_vip_amount') }}
    where vip_amount is not null
),

-- The filter on gross revenue skips buyers who cannot have reached `vip_amount`.
running_spend as (
    select
        buyers.customer_id,
        {{ regulars.count_days('buyers.first_purchase_on', 'days.active_on') }} as day_number,
        cast(sum(days.revenue) over (
            partition by days.customer_id order by days.active_on rows unbounded preceding
        ) as double) >= amount.vip_amount as has_reached
    from {{ ref('regulars', 'customer_days') }} as days
    inner join buyers on days.customer_id = buyers.customer_id
    cross join amount
    where cast(buyers.revenue + buyers.refunded as double) >= amount.vip_amount and days.active_on >= buyers.first_purchase_on
),

first_reached as (
    select
        customer_id,
        min(day_number) as day_number
    from running_spend
    where has_reached
    group by customer_id
),

exits as (
    select
        coalesce(first_reached.day_number, buyers.tenure_days) as days_since_first_purchase,
        count(first_reached.day_number) as new_vips,
        count(*) as exit_count
    from buyers
    cross join amount
    left join first_reached on buyers.customer_id = first_reached.customer_id
    group by 1
),

at_risk as (
    select
        days_since_first_purchase,
        new_vips,
        cast(sum(exit_count) over (order by days_since_first_purchase desc rows unbounded preceding) as bigint)
            as customers_watched,
        sum(exit_count) over () as buyer_count
    from exits
),

curve as (
    select
        *,
        case
            when new_vips = customers_watched then 1
            else round(1 - exp(sum(ln(nullif(1 - new_vips / customers_watched, 0))) over (
                order by days_since_first_purchase rows unbounded preceding
            )), 12)
        end as share_reached,
        20 * customers_watched >= buyer_count as is_reliable
    from at_risk
    where new_vips > 0
)

select
    days_since_first_purchase,
    customers_watched,
    new_vips,
    share_reached,
    least({{ regulars.divide_safely(
        'share_reached', 'coalesce(max(case when is_reliable then share_reached end) over (), 1)'
    ) }}, 1) as share_of_eventual_vips,
    is_reliable
from curve
