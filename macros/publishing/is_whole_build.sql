{#- Whether this command builds and tests all of Regulars on all of the data. Anything less could mix two builds. -#}
{% macro is_whole_build() %}
    {% if not execute or flags.WHICH != 'build' or flags.EMPTY or invocation_args_dict.get('sample') %}
        {{ return(false) }}
    {% endif %}
    {% set selected = set(selected_resources) %}
    {% for id, node in graph.nodes.items() if node.package_name == 'regulars' and id not in selected %}
        {% if node.resource_type in ('model', 'test') and node.config.enabled %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
