{#- A number without trailing zeros: 1200, 3.5, 0.0125. The factor 1 + 1e-13 makes every engine round halves alike. -#}
{% macro format_number(number, decimals=4) -%}
    {{ regulars.remove_pattern('cast(try_cast((' ~ number ~ ') * (1 + 1e-13) as decimal(38, ' ~ decimals ~ ')) as string)', '[.]?0+$') }}
{%- endmacro %}

{#- "1 order", "3 orders". -#}
{% macro format_count(number, noun) -%}
    (cast(cast({{ number }} as bigint) as string) || ' {{ noun }}' || case when {{ number }} = 1 then '' else 's' end)
{%- endmacro %}
