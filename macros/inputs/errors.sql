{% macro raise_error(message) %}
    {% do exceptions.raise_compiler_error(message) %}
{% endmacro %}

{% macro raise_input_error(input_name, message) %}
    {% do regulars.raise_error('regulars_' ~ input_name ~ ': ' ~ message) %}
{% endmacro %}

{#- Raises one error that lists every row of `relation`, a model of (input, detail, remedy). -#}
{% macro raise_on_errors(relation) %}
    {% set query = "select 'regulars_' || input || ': ' || detail || ' ' || remedy from " ~ relation ~ ' order by 1' %}
    {% set messages = run_query(query).rows | map('first') | list if execute else [] %}
    {% do regulars.raise_error(messages | join('\n')) if messages %}
{% endmacro %}

{#- SQL for the message of a declared check, with each `{column}` replaced by the row's value. -#}
{% macro format_check_message(input_name, message) -%}
    {%- set kinds = regulars.get_column_kinds(input_name) -%}
    {%- for text, column in modules.re.findall('([^{]+)(?:[{](\\w+)[}])?', message) -%}
        {{ '\n|| ' if not loop.first }}{{ regulars.quote_literal(text) }}
        {%- if column %} || {{ regulars.format_number(column) if kinds[column] in ('number', 'money') else 'cast(' ~ column ~ ' as string)' }}{% endif %}
    {%- endfor -%}
{%- endmacro %}
