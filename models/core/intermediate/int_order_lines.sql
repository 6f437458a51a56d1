{{ config(materialized='view') }}

select
    order_lines.customer_id,
    order_lines.order_id,
    order_lines.product_id,
    order_lines.ordered_at as ordered_on,
    order_lines.amount,
    order_lines.quantity,
    order_lines.cost,
    order_lines.amount < 0 as is_refund,
    -- Together with order_id this identifies an order: without an id, a customer's lines of one day are one.
    case when order_lines.order_id is null then order_lines.ordered_at end as unnumbered_order_on
from {{ ref('regulars', 'stg_order_lines') }} as order_lines
cross join {{ ref('regulars', 'settings') }} as settings
where order_lines.exclusion_reason is null and order_lines.ordered_at <= settings.as_of
