{#- The first renewal after `day` of a subscription that is billed every `months` from its start. -#}
{% macro get_next_renewal(started_on, months, day) -%}
    {{ regulars.add_months(started_on, months ~ ' * (floor(' ~ regulars.count_completed_months(started_on, day) ~ ' / ' ~ months ~ ') + 1)') }}
{%- endmacro %}
