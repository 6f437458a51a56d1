{{ regulars.configure_model() }}

with customer_products as (
    select * from {{ ref('regulars', 'int_customer_products') }}
),

customers as (
    select
        customer_id,
        cast(count(*) as int) as product_count,
        cast(row_number() over (order by customer_id) as int) as customer_number
    from customer_products
    group by customer_id
)

select
    customers.customer_number as group_number,
    customers.product_count as group_size,
    product_numbers.product_number as item_number,
    product_numbers.buyer_count as item_size
from customer_products
inner join customers on customer_products.customer_id = customers.customer_id
inner join {{ ref('regulars', 'int_product_popularity_index') }} as product_numbers
    on customer_products.product_id = product_numbers.product_id
