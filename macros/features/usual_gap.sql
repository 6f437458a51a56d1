{#- Mean days between purchase days, shrunk towards `prior_gap` with the weight of one observation, so that it is also
    defined for one-time buyers. -#}
{% macro estimate_usual_gap(gap_total, gap_count, prior_gap) -%}
    (({{ gap_total }}) + {{ prior_gap }}) / ({{ gap_count }} + 1)
{%- endmacro %}
