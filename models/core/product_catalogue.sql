select
    product_id,
    product_name,
    category,
    cast(price as double) as price,
    buyer_count as buyers,
    is_sensitive
from {{ ref('regulars', 'int_products') }}
