{{ config(materialized='view') }}

{% for method, column in [('model', 'probability'), ('rule', 'rule_probability')] %}
    select
        task,
        '{{ method }}' as method,
        customer_id,
        {{ column }} as score,
        outcome,
        weight
    from {{ ref('regulars', 'backtest_predictions') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
