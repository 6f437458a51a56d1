-- The playbook audience of each contactable customer, if any. The first matching rule applies.
with lifecycle as (
    {{ regulars.select_optional('churn', 'customer_lifecycle', {
        'customer_id': 'string', 'lifecycle_stage': 'string', 'usual_gap_days': 'double',
    }) }}
),

rfm as (
    {{ regulars.select_optional('rfm', 'customer_rfm', {
        'customer_id': 'string', 'frequency_score': 'int', 'monetary_score': 'int',
    }) }}
),

next_orders as (
    {{ regulars.select_optional('value', 'customer_next_order', {
        'customer_id': 'string', 'expected_on': 'date', 'is_overdue': 'boolean',
    }) }}
),

audiences as (
    select
        customers.*,
        buyers.recency_days,
        buyers.last_purchase_on,
        buyers.purchases,
        buyers.revenue,
        lifecycle.usual_gap_days,
        next_orders.expected_on,
        case
            when customers.is_subscription_flagged then 'subscription_at_risk'
            when buyers.recency_days > greatest(730, 6 * lifecycle.usual_gap_days) then null
            when buyers.purchase_days = 1 and buyers.recency_days <= 14 then 'new'
            when lifecycle.lifecycle_stage = 'lapsed' then 'lapsed'
            when buyers.purchase_days = 1 then 'one_purchase'
            when lifecycle.lifecycle_stage = 'lapsing' then 'lapsing'
            when rfm.monetary_score = 5 and rfm.frequency_score >= 4 then 'best'
            when next_orders.is_overdue then 'due'
        end as audience
    from {{ ref('regulars', 'int_customer_value_at_risk') }} as customers
    left join {{ ref('regulars', 'int_buyers') }} as buyers on customers.customer_id = buyers.customer_id
    left join lifecycle on customers.customer_id = lifecycle.customer_id
    left join rfm on customers.customer_id = rfm.customer_id
    left join next_orders on customers.customer_id = next_orders.customer_id
    where customers.is_contactable
)

select
    *,
    case
        when audience = 'subscription_at_risk' then 'Among the subscribers most likely to cancel'
        when audience = 'best'
            then 'One of the best customers: ' || {{ regulars.format_count('purchases', 'order') }} || ' for '
                || {{ regulars.format_number('revenue', 2) }}
        when audience in ('new', 'one_purchase')
            then 'Has bought on one day only, ' || {{ regulars.format_count('recency_days', 'day') }} || ' ago'
        when audience = 'due' then 'Their next order was expected on ' || cast(expected_on as string)
        when audience is not null
            then 'No order for ' || {{ regulars.format_count('recency_days', 'day') }} || '; usually every '
                || cast(round(usual_gap_days) as int)
    end as audience_reason
from audiences
