{#- The select clause of one data_report row. `detail`, `row_count` and `revenue` are SQL; the rest is text.
    An `input` of none takes the query's own column of that name. -#}
{% macro select_finding(input, check_name, severity, row_count, detail, remedy=none, revenue='null') -%}
    select {{ regulars.quote_literal(input) if input else 'input' }} as input,
    {{ regulars.quote_literal(check_name) }} as check_name,
    {{ regulars.quote_literal(severity) }} as severity,
    cast({{ row_count }} as bigint) as row_count,
    cast({{ revenue }} as double) as revenue,
    {{ detail }} as detail,
    {{ regulars.quote_literal(remedy) }} as remedy
{%- endmacro %}
