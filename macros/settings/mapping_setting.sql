{#- Models are parsed before check_settings can reject a value that is not a mapping. -#}
{% macro get_mapping_setting(name) %}
    {{ return(var(name) if var(name) is mapping else {}) }}
{% endmacro %}
