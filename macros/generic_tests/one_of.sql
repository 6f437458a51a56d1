{#- dbt's accepted_values, with the model resolved by get_tested_model. -#}
{% test one_of(model, column_name, values) %}
    select {{ column_name }} from {{ regulars.get_tested_model(model) }}
    where {{ column_name }} not in ({{ regulars.quote_literals(values) }})
{% endtest %}
