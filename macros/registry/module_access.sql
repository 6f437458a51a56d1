{#- The first line of every model that needs an optional input. `module` defaults to the model's directory. dbt cannot
    disable a directory from project vars, so each model has to call this. Keyword arguments are model configs. -#}
{% macro configure_model(module=none) %}
    {% if model.resource_type == 'model' %}
        {% do config(enabled=regulars.is_module_enabled(module or model.fqn[1]), **kwargs) %}
    {% endif %}
{% endmacro %}

{#- The entries under one key of the enabled modules' declarations, as one list. -#}
{% macro collect_declared(key) %}
    {% set entries = [] %}
    {% for module in regulars.get_modules() %}
        {% do entries.extend(module.get(key, [])) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

{#- `columns`, as {name: type}, of another module's model; no rows where that module is disabled. -#}
{% macro select_optional(module, model_name, columns) %}
    {% if regulars.is_module_enabled(module) %}
        select {{ columns | join(', ') }} from {{ ref('regulars', model_name) }}
    {% else %}
        {{ regulars.select_rows(columns, []) }}
    {% endif %}
{% endmacro %}
