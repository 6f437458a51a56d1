{#- The funnel, as role: event name. -#}
{% macro get_funnel_events() %}
    {% set names = {} %}
    {% for role in ['view', 'cart', 'checkout', 'purchase'] %}
        {% do names.update({role: var('regulars_' ~ role ~ '_event') | string | lower}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#- Join condition: the row of `days` has an identifier that is valid on `day`, and lies in the feature window. -#}
{% macro is_known_activity(days, day) -%}
    {{ days }}.known_from <= {{ day }}
    and {{ days }}.known_until > {{ day }}
    and {{ days }}.occurred_on > {{ day }} - {{ var('regulars_propensity_history_days') }}
{%- endmacro %}
