{#- A from-clause for a Parquet file or glob. -#}
{% macro read_parquet_source(path) -%}
    {% if target.type == 'duckdb' %}read_parquet({{ regulars.quote_literal(path) }}, union_by_name = true)
    {%- else %}parquet.{{ regulars.quote_identifier(path) }} with ('mergeSchema' = 'true'){% endif %}
{%- endmacro %}

{#- In a select list: one row per element of an array. -#}
{% macro explode_array(array) -%}
    {{ 'unnest' if target.type == 'duckdb' else 'explode' }}({{ array }})
{%- endmacro %}

{#- In a select list: one row per integer from first to last. Callers make sure that first <= last. -#}
{% macro generate_integers(first, last) -%}
    {%- set bounds = 'cast(' ~ first ~ ' as int), cast(' ~ last ~ ' as int)' -%}
    {% if target.type == 'duckdb' %}cast(unnest(generate_series({{ bounds }})) as int){% else %}explode(sequence({{ bounds }})){% endif %}
{%- endmacro %}

{#- The number of passes for a self-join of `matrix`. DuckDB is fastest with a small hash table per pass, but each pass
    scans the whole table, so it should output at least as many rows. Spark partitions the join itself. -#}
{% macro count_join_passes(matrix) %}
    {% set sizes = target.type == 'duckdb' and regulars.query_if_built(matrix, 'select count(*), coalesce(sum(group_size), 0) from ' ~ matrix) %}
    {{ return((sizes[0][1] | int) // ([sizes[0][0] | int, 8000000] | max) + 1 if sizes else 1) }}
{% endmacro %}

{#- An aggregate: the group's rows as an array of records with these columns, in no fixed order. -#}
{% macro collect_records(columns) -%}
    array_agg({{ 'struct_pack' if target.type == 'duckdb' else 'struct' }}({{ columns | join(', ') }}))
{%- endmacro %}

{% macro filter_array(array, name, condition) -%}
    {% if target.type == 'duckdb' %}list_filter({{ array }}, lambda {{ name }}: {{ condition }})
    {%- else %}filter({{ array }}, {{ name }} -> {{ condition }}){% endif %}
{%- endmacro %}

{#- `index` is 1-based; the result is null when it is out of bounds. -#}
{% macro get_element(array, index) -%}
    {{ 'list_extract' if target.type == 'duckdb' else 'try_element_at' }}({{ array }}, {{ index }})
{%- endmacro %}

{% macro get_array_length(array) -%}
    {{ 'len' if target.type == 'duckdb' else 'array_size' }}({{ array }})
{%- endmacro %}

{#- In a hook: an insert into a table that other threads may be appending to. -#}
{% macro append_rows(insert_statement) -%}
    {{ adapter.execute_append(insert_statement) if execute and target.type == 'openspark' else insert_statement }}
{%- endmacro %}

{#- A stored SQL function from text arguments to a number. -#}
{% macro create_function(name, arguments, query) -%}
    {% if target.type == 'duckdb' %}create or replace macro {{ name }}({{ arguments | join(', ') }}) as ({{ query }})
    {%- else %}create or replace function {{ name }}({{ arguments | join(' string, ') }} string) returns double return ({{ query }}){% endif %}
{%- endmacro %}
