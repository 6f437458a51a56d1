{#- dbt does not drop the tables of a disabled module, so they would keep stale data, such as the demo's. Only tables
    that are recorded in built_models are dropped. -#}
{% macro drop_disabled_models() %}
    {% set built = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list if execute else [] %}
    {% if 'model.regulars.settings' in built %}
        {% set internal_node = graph.nodes['model.regulars.int_input_errors'] %}
        {% set inventory = api.Relation.create(internal_node.database, internal_node.schema, 'built_models', 'table') %}
        {% set enabled, owned = [], [] %}
        {% for node in graph.nodes.values() if node.relation_name %}
            {% do enabled.append([node.schema, node.alias]) %}
            {% if node.package_name == 'regulars' and node.config.materialized in ('table', 'view') %}
                {% do owned.append([node.schema, node.alias]) %}
            {% endif %}
        {% endfor %}
        {% set recorded = adapter.get_relation(inventory.database, inventory.schema, inventory.identifier) %}
        {% for row in (run_query('select * from ' ~ recorded).rows if recorded else []) if row | list not in enabled %}
            {% set relation = adapter.get_relation(inventory.database, row[0], row[1]) %}
            {% do adapter.drop_relation(relation) if relation %}
        {% endfor %}
        {% do adapter.drop_relation(inventory) %}
        {% call statement('inventory', auto_begin=false) %}
            create table {{ inventory }} as {{ regulars.select_rows({'schema_name': 'string', 'alias': 'string'}, owned) }}
        {% endcall %}
    {% endif %}
{% endmacro %}
