with order_lines as (
    {{ regulars.read_input('order_lines') }}
)

select
    customer_id,
    order_id,
    product_id,
    ordered_at,
    amount,
    quantity,
    cost,
    parse_error,
    exclusion_reason,
    row_count
from order_lines
