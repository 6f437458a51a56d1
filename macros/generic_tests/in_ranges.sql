{#- Every floating-point column is finite, and each column in `ranges` lies within its [minimum, maximum], where a null
    bound is open. Those columns are also non-null, unless listed in `nullable`. -#}
{% test in_ranges(model, ranges={}, nullable=[]) %}
    {% set model = regulars.get_tested_model(model) %}
    {% set families = {} if model is string else regulars.get_built_columns(model) %}
    select 1 as failure
    from {{ model }}
    where
        false
        {%- for column, family in families.items() if family == 'fraction' %}
        {#- NaN sorts above every number. #}
        or abs({{ column }}) > 1e308
        {%- endfor %}
        {%- for column, (minimum, maximum) in ranges.items() %}
        {% if column not in nullable %} or {{ column }} is null {% endif %}
        {% if minimum is not none %} or {{ column }} < {{ minimum }} {% endif %}
        {% if maximum is not none %} or {{ column }} > {{ maximum }} {% endif %}
        {%- endfor %}
{% endtest %}
