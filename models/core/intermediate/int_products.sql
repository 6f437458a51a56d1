with listed as (
    select * from {{ ref('regulars', 'stg_products') }}
    where exclusion_reason is null
),

sold as (
    select
        product_id,
        count(*) as buyer_count
    from {{ ref('regulars', 'int_customer_products') }}
    group by product_id
)

select
    coalesce(listed.product_id, sold.product_id) as product_id,
    coalesce(listed.product_name, listed.product_id, sold.product_id) as product_name,
    listed.category,
    listed.price,
    coalesce(listed.is_available, true) as is_available,
    coalesce(listed.is_sensitive, false) as is_sensitive,
    listed.product_id is not null as is_listed,
    coalesce(sold.buyer_count, 0) as buyer_count
from listed
full join sold on listed.product_id = sold.product_id
