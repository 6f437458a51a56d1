with order_days as (
    select
        customer_id,
        order_id,
        ordered_on,
        count(*) filter (where not is_refund) as line_count,
        sum(amount) as revenue,
        sum(case when is_refund then -amount else 0 end) as refunded,
        sum(quantity) as quantity
    from {{ ref('regulars', 'int_order_lines') }}
    group by customer_id, order_id, ordered_on
),

multi_day_orders as (
    select
        customer_id,
        order_id,
        min(ordered_on) as first_ordered_on
    from order_days
    where line_count > 0 and order_id is not null
    group by customer_id, order_id
    having count(*) > 1
)

-- A purchase counts on its order's first day, and each amount on its line's day, so a later refund never changes an
-- earlier row.
select
    order_days.customer_id,
    order_days.ordered_on as active_on,
    cast(count(*) filter (
        where order_days.line_count > 0 and coalesce(multi_day_orders.first_ordered_on = order_days.ordered_on, true)
    ) as int) as purchases,
    cast(sum(order_days.line_count) as int) as line_count,
    cast(sum(order_days.revenue) as decimal(24, 6)) as revenue,
    cast(sum(order_days.refunded) as decimal(24, 6)) as refunded,
    cast(sum(order_days.quantity) as decimal(24, 6)) as quantity
from order_days
left join multi_day_orders
    on order_days.customer_id = multi_day_orders.customer_id and order_days.order_id = multi_day_orders.order_id
group by order_days.customer_id, order_days.ordered_on
