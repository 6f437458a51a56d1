{#- Changes whenever the SQL of the model that `text` refers to does. -#}
{% macro get_model_checksum(text) %}
    {% set name = modules.re.findall('[\'"]([^\'"]+)[\'"]', text | string)[-1:] %}
    {% for node in (graph.nodes.values() if execute else []) if node.name in name %}
        {{ return(node.checksum.checksum) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#- A hash of the training inputs' specifications: their locations, column mappings and filters. -#}
{% macro hash_sources(input_names) %}
    {% set specs = [var('regulars_time_zone')] %}
    {% for name in input_names %}
        {% do specs.append(regulars.get_input_spec(name)) %}
    {% endfor %}
    {{ return(local_md5(tojson(specs, sort_keys=true))) }}
{% endmacro %}
