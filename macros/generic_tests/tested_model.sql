{#- dbt finds a test's model by its bare name, so as a package it would test the user's model of the same name. -#}
{% macro get_tested_model(model) %}
    {% set node = context['model'] %}
    {{ return(ref('regulars', node.file_key_name.split('.')[1]) if node.package_name == 'regulars' else model) }}
{% endmacro %}
