{#- The columns of a built relation that are named topic__feature. -#}
{% macro get_feature_columns(relation) %}
    {% set names = [] %}
    {% for name in regulars.get_built_columns(relation) if '__' in name %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#- The sources in regulars_features, as {topic, relation, columns: {source column: feature name}, families}. -#}
{% macro get_custom_features() %}
    {% set sources = [] %}
    {% for topic, text in regulars.get_mapping_setting('regulars_features').items() %}
        {% set setting = 'regulars_features.' ~ topic %}
        {% if not modules.re.fullmatch('[a-z][a-z0-9]*(_[a-z0-9]+)*', topic | string) or topic == 'attribute' %}
            {{ regulars.raise_error(setting ~ ' needs another name: lower-case words joined by single underscores, and not "attribute".') }}
        {% endif %}
        {% set relation = regulars.resolve_relation(text | string)
            or regulars.raise_error(setting ~ " must be ref('model') or source('a', 'b').") %}
        {% set families = regulars.get_column_families('select * from ' ~ relation)
            if execute and (load_relation(relation) is not none or text.lstrip().startswith('source')) else {} %}
        {% set columns = {} %}
        {% for column in families if column | lower not in ('customer_id', 'known_on') %}
            {% do columns.update({column: topic ~ '__' ~ modules.re.sub('[^a-z0-9]+', '_', column | lower)}) %}
        {% endfor %}
        {% if families and (families | length != columns | length + 2 or not columns) %}
            {{ regulars.raise_error(setting ~ ' must have the columns customer_id, known_on and at least one feature. It has: '
                ~ families | join(', ') ~ '.') }}
        {% endif %}
        {% do sources.append({'topic': topic, 'relation': relation, 'columns': columns, 'families': families}) %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}
