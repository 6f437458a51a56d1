with order_products as (
    select
        customer_id,
        product_id,
        min(ordered_on) filter (where not is_refund) as bought_on,
        sum(amount) as revenue
    from {{ ref('regulars', 'int_order_lines') }}
    where product_id is not null
    group by customer_id, product_id, order_id, unnumbered_order_on
)

select
    customer_id,
    product_id,
    cast(count(bought_on) as int) as purchases,
    min(bought_on) as first_bought_on,
    cast(sum(revenue) as double) as revenue
from order_products
group by customer_id, product_id
having count(bought_on) > 0
