{% macro is_demo() %}
    {% for name in regulars.get_inputs() if var('regulars_' ~ name, none) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(project_name == 'regulars') }}
{% endmacro %}

{#- An input's var as a mapping with `from`, or none if it is not set. Stored state holds a hash of this value. -#}
{% macro get_input_spec(name) %}
    {% set value = var('regulars_' ~ name) %}
    {% if not value and regulars.is_demo() and regulars.get_inputs()[name].has_demo %}
        {% set value = "ref('regulars', 'demo_" ~ name ~ "')" %}
    {% endif %}
    {% set spec = value if value is mapping else {'from': value} %}
    {% if value and spec.get('from') is not string %}
        {{ regulars.raise_error('regulars_' ~ name ~ " must be a file, a glob, ref('model'), source('a', 'b'), "
            ~ 'or a mapping with one of those under `from`. It is ' ~ value ~ '.') }}
    {% endif %}
    {{ return(spec if value else none) }}
{% endmacro %}

{% macro has_input(name) %}
    {{ return(regulars.get_input_spec(name) is not none) }}
{% endmacro %}

{% macro has_any_input(names) %}
    {% for name in names if regulars.has_input(name) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{#- `relation` and `parquet` are read by SQL, and `file` by the Python library. -#}
{% macro get_source_type(location) %}
    {% set is_relation = modules.re.fullmatch('\\s*(ref|source)\\s*\\(.*\\)\\s*', location) %}
    {{ return('relation' if is_relation else 'parquet' if location.lower().endswith(('.parquet', '.pq')) else 'file') }}
{% endmacro %}

{#- The relation that text such as ref('a', 'b') or source('a', 'b') names, or none for other text. -#}
{% macro resolve_relation(text) %}
    {% if regulars.get_source_type(text) != 'relation' %}
        {{ return(none) }}
    {% endif %}
    {% set names = modules.re.findall('[\'"]([^\'"]+)[\'"]', text) %}
    {#- A one-argument ref means the root project's model, even if Regulars has one of the same name. -#}
    {{ return(ref(*([project_name] + names)[-2:]) if text.strip().startswith('ref') else source(*names)) }}
{% endmacro %}

{#- The seed `name`, or the relation that replaces it in regulars_seeds. -#}
{% macro get_lookup_table(name) %}
    {% set override = regulars.get_mapping_setting('regulars_seeds').get(name) %}
    {% set relation = regulars.resolve_relation(override | string) if override else ref('regulars', name) %}
    {{ return(relation or regulars.raise_error('regulars_seeds.' ~ name ~ " must be ref('seed').")) }}
{% endmacro %}

{#- The body of raw_<input_name>: the source's rows, unparsed. Staging models query this view while they compile,
    which they could not do with a source that is an ephemeral model. -#}
{% macro select_raw(input_name) %}
    {{ config(materialized='view') }}
    {% set location = (regulars.get_input_spec(input_name) or {}).get('from') %}
    {% if location is none %}
        select 1 as input_is_not_set where false
    {% else %}
        {% set source_type = regulars.get_source_type(location) %}
        {% set rows = regulars.read_file_source(input_name) if source_type == 'file'
            else regulars.resolve_relation(location) or regulars.read_parquet_source(location) %}
        {{ regulars.select_ga4_export(rows) if input_name == 'events' and regulars.is_ga4_export(rows) else 'select * from ' ~ rows }}
    {% endif %}
{% endmacro %}

{#- A from-clause for one input's rows in int_file_rows. Raises the reader's error, if it reported one. -#}
{% macro read_file_source(input_name) %}
    {% set relation = ref('regulars', 'int_file_rows') %}
    {% set rows = relation.render() ~ " where input = '" ~ input_name ~ "'" %}
    {% for row in regulars.query_if_built(relation, 'select read_error from ' ~ rows ~ ' and read_error is not null') %}
        {{ regulars.raise_input_error(input_name, row[0]) }}
    {% endfor %}
    {{ return('(select ' ~ input_name ~ '.* from ' ~ rows ~ ') as file_rows' if execute and load_relation(relation) else relation) }}
{% endmacro %}
