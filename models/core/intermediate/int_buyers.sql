with totals as (
    select
        customer_id,
        min(active_on) filter (where purchases > 0) as first_purchase_on,
        max(active_on) filter (where purchases > 0) as last_purchase_on,
        cast(sum(purchases) as bigint) as purchases,
        count(*) filter (where purchases > 0) as purchase_days,
        cast(sum(line_count) as bigint) as line_count,
        sum(revenue) as revenue,
        sum(refunded) as refunded,
        sum(quantity) as quantity
    from {{ ref('regulars', 'customer_days') }}
    group by customer_id
)

select
    totals.*,
    {{ regulars.count_days('totals.last_purchase_on', 'settings.as_of') }} as recency_days,
    {{ regulars.count_days('totals.first_purchase_on', 'settings.as_of') }} as tenure_days
from totals
cross join {{ ref('regulars', 'settings') }} as settings
where totals.purchases > 0
