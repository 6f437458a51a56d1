{% macro get_today() -%}
    date '{{ run_started_at.astimezone(modules.pytz.timezone(var("regulars_time_zone"))).date() if execute else "" }}'
{%- endmacro %}

{#- The last day that a row may be dated and still count. -#}
{% macro get_max_date() -%}
    {{ "date '" ~ var('regulars_as_of') ~ "'" if var('regulars_as_of') else regulars.get_today() }}
{%- endmacro %}
