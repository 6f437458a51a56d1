{#- Whether `name` (SQL) matches a row of `products`: its id, or case-insensitively its name or category. -#}
{% macro matches_product(name) -%}
    coalesce({{ name }} = products.product_id or lower({{ name }}) in (lower(products.category), lower(products.product_name)), false)
{%- endmacro %}
