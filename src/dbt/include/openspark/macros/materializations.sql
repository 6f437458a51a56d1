{#- dbt-spark drops a table before building its successor, so a failure loses it. These build first, and touch the
    table only once the new rows are all written. dbt runs Python only from a materialization's own body. -#}

{% materialization table, adapter='openspark', supported_languages=['sql', 'python'] %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language=model['language']) -%} {{ openspark_create_staged() }} {%- endcall %}
    {{ return(openspark_finish(is_append=false)) }}
{% endmaterialization %}

{% materialization incremental, adapter='openspark', supported_languages=['sql', 'python'] %}
    {% if config.get('unique_key') or (config.get('incremental_strategy') or 'append') != 'append' %}
        {{ return(materialization_incremental_spark()) }}
    {% endif %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language=model['language']) -%} {{ openspark_create_staged() }} {%- endcall %}
    {{ return(openspark_finish(is_append=not should_full_refresh())) }}
{% endmaterialization %}

{#- A killed build can leave files under a name that the catalog never learned, so no name is used twice. -#}
{% macro openspark_scratch(role, type='table') %}
    {{ return(this.incorporate(type=type, path={'identifier': this.identifier ~ '__dbt_' ~ role ~ invocation_id[:8]})) }}
{% endmacro %}

{% macro openspark_create_staged() -%}
    {{ create_table_as(false, openspark_scratch('new'), compiled_code, model['language']) }}
{%- endmacro %}

{% macro openspark_add_new_columns(source_relation, target_relation) %}
    {% set existing_names = run_query('describe select * from ' ~ target_relation).columns[0].values() %}
    {% for row in run_query('describe select * from ' ~ source_relation).rows if row[0] not in existing_names %}
        {% do run_query('alter table ' ~ target_relation ~ ' add columns (' ~ row[0] ~ ' ' ~ row[1] ~ ')') %}
    {% endfor %}
{% endmacro %}

{% macro openspark_finish(is_append) %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set staged = openspark_scratch('new') %}
    {% do adapter.cache_added(staged) %}

    {% if is_append and existing and existing.is_table %}
        {% if config.get('on_schema_change') == 'append_new_columns' %}
            {% do openspark_add_new_columns(staged, target_relation) %}
        {% endif %}
        {% call statement('append') -%} insert into {{ target_relation }} by name select * from {{ staged }} {%- endcall %}
    {% else %}
        {% do adapter.rename_relation(existing, openspark_scratch('old', existing.type)) if existing %}
        {% do adapter.rename_relation(staged, target_relation) %}
    {% endif %}
    {% for scratch in adapter.list_relations_with_prefix(this.identifier ~ '__dbt_', this) %}
        {% do adapter.drop_relation(scratch) %}
    {% endfor %}

    {% do apply_grants(target_relation, config.get('grants'), should_revoke(existing, not is_append)) %}
    {% do persist_docs(target_relation, model) %}
    {{ run_hooks(post_hooks) }}
    {{ return({'relations': [target_relation]}) }}
{% endmacro %}
