{{ regulars.configure_model('value') }}

-- The shop's totals per day, from which seasons, acquisition and the trend in spend are estimated.
with days as (
    select
        days.active_on,
        days.revenue,
        cast(days.revenue + days.refunded as double) as sales,
        days.purchases > 0 and days.active_on = buyers.first_purchase_on as is_first,
        days.purchases > 0 and days.active_on > buyers.first_purchase_on as is_repeat
    from {{ ref('regulars', 'customer_days') }} as days
    inner join {{ ref('regulars', 'int_buyers') }} as buyers on days.customer_id = buyers.customer_id
    where
        days.active_on >= buyers.first_purchase_on
        and days.customer_id not in (select dominant.customer_id from {{ ref('regulars', 'int_dominant_buyers') }} as dominant)
),

-- Caps on one buyer's day, so that no order swings a season. Revenue is capped at no less than 0.5% of a year's.
cap as (
    select
        percentile_cont(0.99) within group (order by case when is_repeat then sales end) as max_sales,
        0.005 * cast(sum(revenue) as double) * 365 / ({{ regulars.count_days('min(active_on)', 'max(active_on)') }} + 1)
            as max_revenue
    from days
)

select
    days.active_on,
    count(*) filter (where days.is_first) as new_buyers,
    count(*) filter (where days.is_repeat) as repeat_buyers,
    {{ regulars.sum_exactly('case when days.is_repeat then least(days.sales, cap.max_sales) else 0 end') }}
        as capped_repeat_spend,
    cast(sum(days.revenue) as double) as revenue,
    {{ regulars.sum_exactly('sign(days.revenue) * least(abs(days.revenue), greatest(cap.max_revenue, cap.max_sales))') }}
        as capped_revenue
from days
cross join cap
group by days.active_on
