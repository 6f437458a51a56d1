{#- An input's attribute fields, ordered by label; empty until its raw view is built. -#}
{% macro get_input_attributes(input_name) %}
    {% set raw = ref('regulars', 'raw_' ~ input_name) %}
    {% set columns = regulars.get_built_columns(raw) if regulars.has_input(input_name) else {} %}
    {% set fields = regulars.map_fields(input_name, columns) if columns else [] %}
    {{ return(fields | rejectattr('name', 'in', regulars.get_column_kinds(input_name)) | list) }}
{% endmacro %}

{#- An input's attribute columns as select-list entries, each followed by a comma. -#}
{% macro select_attribute_columns(input_name, alias=none) %}
    {%- for attribute in regulars.get_input_attributes(input_name) %}
        {{ alias ~ '.' if alias }}{{ attribute.name }},
    {%- endfor %}
{% endmacro %}

{#- An input's attributes that passed screening, as rows of column_name, attribute and kind. -#}
{% macro get_used_attributes(input_name) %}
    {% set screened = ref('regulars', 'customer_attributes') %}
    {{ return(regulars.query_if_built(
        screened, 'select column_name, attribute, kind from ' ~ screened ~ " where is_used and input = '" ~ input_name ~ "' order by 1"
    )) }}
{% endmacro %}

{#- One row per attribute and row of the input's core model, or of `rows`, a CTE with the same columns. -#}
{% macro unpivot_attributes(input_name, rows=none) %}
    {% set declaration = regulars.get_inputs()[input_name] %}
    {% set relation, attributes = ref('regulars', declaration.core_model), regulars.get_input_attributes(input_name) %}
    {% set families = regulars.get_built_columns(relation) if attributes else {} %}
    {% for attribute in attributes or [{'label': none, 'name': 'cast(null as string)'}] %}
        {% set is_number = families.get(attribute.name) == 'fraction' %}
        select
            '{{ input_name }}' as input,
            {{ declaration.attributes.key }} as row_key,
            {{ regulars.quote_literal(attribute.label) }} as attribute,
            '{{ attribute.name }}' as column_name,
            cast({{ attribute.name if is_number else 'null' }} as double) as number_value,
            cast({{ 'null' if is_number else attribute.name }} as string) as text_value
        from {{ rows or relation }}
        {{ 'where false' if not attributes else 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}
