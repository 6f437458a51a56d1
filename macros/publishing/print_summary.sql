{#- Logs the summary lines of the publication model at the end of a build. -#}
{% macro print_summary() %}
    {% set built = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list if execute else [] %}
    {% if 'model.regulars.publication' in built %}
        {% set lines = run_query('select line from ' ~ graph.nodes['model.regulars.publication'].relation_name ~ ' order by line_number') %}
        {% for row in lines.rows %}
            {% do log('Regulars: ' ~ row[0], info=true) %}
        {% endfor %}
    {% elif 'model.regulars.settings' in built and var('regulars_publish_dir') %}
        {% do log('Regulars: nothing was published, as the build was partial or failed. Any earlier copy stays.', info=true) %}
    {% endif %}
{% endmacro %}
