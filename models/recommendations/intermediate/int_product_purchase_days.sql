{{ regulars.configure_model() }}

select
    lines.customer_id,
    catalogue.product,
    lines.ordered_on as bought_on,
    max(sampled.sample_index) as sample_index,
    min({{ regulars.divide_safely('lines.amount', 'coalesce(abs(lines.quantity), 1)') }}) as unit_price
from {{ ref('regulars', 'int_order_lines') }} as lines
inner join {{ ref('regulars', 'int_product_index') }} as catalogue on lines.product_id = catalogue.product_id
left join {{ ref('regulars', 'int_sampled_buyers') }} as sampled on lines.customer_id = sampled.customer_id
where
    not lines.is_refund
    -- Sensitive purchases are excluded by default, because recommendations could reveal them.
    and (not catalogue.is_sensitive or {{ var('regulars_allow_sensitive_products') }})
group by lines.customer_id, catalogue.product, lines.ordered_on
