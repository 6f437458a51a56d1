{{ regulars.configure_model() }}

{{ regulars.select_finding(
    'order_lines', 'no_products', 'info', 'null',
    "'No purchase has a product_id, so product_pairs, favourites and recommendations are empty.'",
    'Map product_id under `columns`.'
) }}
from {{ ref('regulars', 'int_product_popularity_index') }}
having count(*) = 0

union all

{{ regulars.select_finding(
    'order_lines', 'thin_recommendations', 'warning', 'null', "'The ' || list_name || ' list is not graded. ' || note"
) }}
from {{ ref('regulars', 'int_ranking_grades') }}
where note is not null

{% for name in var('regulars_excluded_products') %}
    union all

    {{ regulars.select_finding(
        'products', 'unknown_exclusion', 'warning', 'null',
        regulars.quote_literal('regulars_excluded_products names ' ~ name ~ ', which is no product id, name or category.'),
        'Correct the name.'
    ) }}
    from {{ ref('regulars', 'int_products') }} as products
    having not bool_or({{ regulars.matches_product(regulars.quote_literal(name)) }})
{% endfor %}
