{#- Users' text as a SQL string, or a typed null. -#}
{% macro quote_literal(text) -%}
    {%- set escaped = text | replace("'", "''") if target.type == 'duckdb' else text | replace('\\', '\\\\') | replace("'", "\\'") -%}
    {{ 'cast(null as string)' if text is none else "'" ~ escaped ~ "'" }}
{%- endmacro %}

{#- For `x in (...)`. An empty list matches nothing, because inputs hold no empty strings. -#}
{% macro quote_literals(texts) -%}
    {% for text in texts or [''] %}{{ regulars.quote_literal(text) }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro quote_identifier(name) -%}
    {% if target.type == 'duckdb' %}"{{ name | replace('"', '""') }}"{% else %}`{{ name | replace('`', '``') }}`{% endif %}
{%- endmacro %}

{% macro matches_pattern(text, pattern) -%}
    {{ 'regexp_matches' if target.type == 'duckdb' else 'regexp_like' }}({{ text }}, {{ regulars.quote_literal(pattern) }})
{%- endmacro %}

{% macro remove_pattern(text, pattern) -%}
    regexp_replace({{ text }}, {{ regulars.quote_literal(pattern) }}, ''{{ ", 'g'" if target.type == 'duckdb' }})
{%- endmacro %}

{#- An aggregate: the group's texts in sorted order, joined by a separator. -#}
{% macro join_sorted(text, separator=', ') -%}
    {% if target.type == 'duckdb' %}string_agg({{ text }}, {{ regulars.quote_literal(separator) }} order by {{ text }})
    {%- else %}nullif(array_join(array_sort(collect_list({{ text }})), {{ regulars.quote_literal(separator) }}), ''){% endif %}
{%- endmacro %}

{% macro split_text(text, pattern) -%}
    {{ 'regexp_split_to_array' if target.type == 'duckdb' else 'split' }}({{ text }}, {{ regulars.quote_literal(pattern) }})
{%- endmacro %}

{% macro parse_hex(digits) -%}
    {% if target.type == 'duckdb' %}cast('0x' || {{ digits }} as bigint){% else %}conv({{ digits }}, 16, 10){% endif %}
{%- endmacro %}
