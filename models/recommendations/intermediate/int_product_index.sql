{{ regulars.configure_model() }}

-- Products are numbered in `product_id` order, so the number leaks nothing about later sales.
with sales as (
    select
        product_id,
        sum(amount) <= 0 and bool_or(is_refund) as is_fully_refunded
    from {{ ref('regulars', 'int_order_lines') }}
    group by product_id
)

select
    products.product_id,
    cast(row_number() over (order by products.product_id) - 1 as int) as product,
    products.product_name,
    products.category,
    cast(case when products.category is not null then dense_rank() over (order by products.category nulls last) else 0 end as int)
        as category_number,
    cast(products.price as double) as list_price,
    products.is_sensitive,
    products.is_available
    and not coalesce(sales.is_fully_refunded, false)
    {% if not var('regulars_allow_sensitive_products') %}
        and not products.is_sensitive
    {% endif %}
    {% for name in var('regulars_excluded_products') %}
        and not {{ regulars.matches_product(regulars.quote_literal(name)) }}
    {% endfor %}
        as is_offerable
from {{ ref('regulars', 'int_products') }} as products
left join sales on products.product_id = sales.product_id
