{#- A sum of floating-point numbers, computed as decimals so that it is independent of row order. -#}
{% macro sum_exactly(number) -%}
    cast(sum(cast({{ number }} as decimal(28, 6))) as double)
{%- endmacro %}

{#- Null instead of an error or infinity where the denominator is zero. -#}
{% macro divide_safely(numerator, denominator) -%}
    (cast({{ numerator }} as double) / nullif(cast({{ denominator }} as double), 0))
{%- endmacro %}
