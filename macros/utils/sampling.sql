{#- Keys are ordered by their MD5, and a sample is a prefix of that order. Samples are therefore nested, and identical
    in every build and on every engine. Python's Table.sample uses the same order. -#}
{% macro get_sample_order(key) -%}
    md5({{ key }})
{%- endmacro %}

{#- The key's position in that order, as a number between 0 and 1. -#}
{% macro hash_to_uniform(key) -%}
    ((cast({{ regulars.parse_hex('substr(' ~ regulars.get_sample_order(key) ~ ', 1, 8)') }} as double) + 0.5) / 4294967296)
{%- endmacro %}

{#- True for about this share of keys. -#}
{% macro is_sampled(key, share) -%}
    case when {{ share }} >= 1 then true else {{ regulars.hash_to_uniform(key) }} < {{ share }} end
{%- endmacro %}
