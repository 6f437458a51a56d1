with products as (
    {{ regulars.read_input('products') }}
)

select
    product_id,
    product_name,
    category,
    price,
    is_available,
    is_sensitive,
    parse_error,
    exclusion_reason,
    row_count
from products
