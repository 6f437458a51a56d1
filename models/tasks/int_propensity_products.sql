{{ regulars.configure_model('events') }}

{% set configured = [] %}
{% for name, substitutes in regulars.get_mapping_setting('regulars_substitutes').items() %}
    {% for substitute in substitutes %}
        {% do configured.append(['purchase_propensity:' ~ name, substitute]) %}
    {% endfor %}
{% endfor %}

-- Each target product and its substitutes: those in regulars_substitutes, or else the products of its category at 0.5
-- to 2 times its price.
with targets as (
    select
        task,
        coalesce(product_id, target) as product_id
    from {{ ref('regulars', 'int_task_targets') }}
    where task like 'purchase_propensity:%'
),

configured as (
    {{ regulars.select_rows({'task': 'string', 'substitute': 'string'}, configured) }}
),

related as (
    select
        *,
        false as is_substitute
    from targets

    union all

    select
        configured.task,
        coalesce(products.product_id, configured.substitute) as product_id,
        true as is_substitute
    from configured
    left join {{ ref('regulars', 'int_products') }} as products on {{ regulars.matches_product('configured.substitute') }}

    union all

    select
        targets.task,
        other_product.product_id,
        true as is_substitute
    from targets
    inner join {{ ref('regulars', 'int_products') }} as target_product on targets.product_id = target_product.product_id
    inner join {{ ref('regulars', 'int_products') }} as other_product
        on
            target_product.category = other_product.category
            and coalesce(other_product.price between target_product.price / 2 and target_product.price * 2, true)
    where targets.task not in (select configured.task from configured)
)

select
    task,
    product_id,
    bool_and(is_substitute) as is_substitute
from related
group by task, product_id
