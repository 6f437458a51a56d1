{#- `columns` are non-null and unique in combination. -#}
{% test unique_key(model, columns) %}
    {% set model = regulars.get_tested_model(model) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1 {% for column in columns %} or {{ column }} is null {% endfor %}
{% endtest %}
