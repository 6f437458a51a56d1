{#- Rows known at compile time, as a query. `columns` is {name: type}; there may be no rows. -#}
{% macro select_rows(columns, rows) %}
    select
        {%- for name, type in columns.items() %}
        cast({{ name }} as {{ type }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (values
        {%- for row in rows or [[none] * columns | length] %}
        ({{ regulars.quote_literals(row) }}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as literal_rows ({{ columns | join(', ') }})
    {{ 'where false' if not rows }}
{% endmacro %}
