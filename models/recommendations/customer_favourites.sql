{{ regulars.configure_model() }}

select
    customer_products.customer_id,
    customer_products.product_id,
    products.product_name,
    customer_products.purchases
from {{ ref('regulars', 'int_customer_products') }} as customer_products
inner join {{ ref('regulars', 'int_products') }} as products on customer_products.product_id = products.product_id
where not products.is_sensitive
qualify row_number() over (
    partition by customer_products.customer_id
    order by customer_products.purchases desc, customer_products.revenue desc, customer_products.product_id asc
) = 1
