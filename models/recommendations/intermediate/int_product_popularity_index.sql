{{ regulars.configure_model() }}

-- Integer keys join faster than string ids. `product_number` ascends by buyer count, then descends by id.
select
    product_id,
    cast(buyer_count as int) as buyer_count,
    cast(row_number() over (order by buyer_count asc, product_id desc) as int) as product_number
from {{ ref('regulars', 'int_products') }}
where buyer_count > 0
