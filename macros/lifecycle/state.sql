{#- The existing relation of a state table, or none. The table is downstream, so a ref would create a cycle. -#}
{% macro get_state_relation(name) %}
    {% set node = graph.nodes['model.regulars.' ~ name] if execute else none %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias) if node else none) }}
{% endmacro %}

{#- In an incremental model: the table has no row yet for the version and date of this row of `alias`. -#}
{% macro is_not_stored(alias) -%}
    not exists (
        select 1
        from {{ this }} as existing
        where existing.model_version = {{ alias }}.model_version and existing.predicted_as_of = {{ alias }}.predicted_as_of
    )
{%- endmacro %}
