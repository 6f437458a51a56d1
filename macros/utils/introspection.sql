{#- Rows of a query that a model needs while it compiles; none while dbt parses or before `relation` is built. -#}
{% macro query_if_built(relation, query) %}
    {{ return(run_query(query).rows if execute and load_relation(relation) is not none else []) }}
{% endmacro %}

{#- get_column_families of a relation; empty while dbt parses or before `relation` is built. -#}
{% macro get_built_columns(relation) %}
    {{ return(regulars.get_column_families('select * from ' ~ relation) if execute and load_relation(relation) else {}) }}
{% endmacro %}

{#- The columns of a query as {name: family}; a family is text, integer, fraction, boolean, day, instant or other. -#}
{% macro get_column_families(query) %}
    {% set patterns = {
        'instant': regulars.get_zoned_timestamp_type() ~ '$',
        'day': '(date|timestamp[a-z_]*)$',
        'text': '(string|varchar[(0-9)]*|char[(0-9)]*)$',
        'integer': 'u?(tiny|small|big|huge)?int(eger)?$',
        'fraction': '(double|float|decimal[(0-9,)]*)$',
        'boolean': 'boolean$',
    } %}
    {% set families = {} %}
    {% for row in run_query('describe ' ~ query).rows %}
        {% for family, pattern in patterns.items() if modules.re.match(pattern, row[1] | lower) %}
            {% do families.setdefault(row[0], family) %}
        {% endfor %}
        {% do families.setdefault(row[0], 'other') %}
    {% endfor %}
    {{ return(families) }}
{% endmacro %}
