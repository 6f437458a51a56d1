{#- On its own, Regulars writes its public tables to the target schema. As a package it takes schemas of its
    own. The demo's stored models and history are kept apart from those of real data. -#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- set suffix = '_' ~ custom_schema_name if custom_schema_name else '' -%}
    {%- if suffix == '_regulars_state' and regulars.is_demo() -%}
        {%- set suffix = '_regulars_demo_state' -%}
    {%- endif -%}
    {{ target.schema }}{{ suffix.removeprefix('_regulars') if project_name == 'regulars' else suffix }}
{%- endmacro %}
