{#- The behavioural features, as {column: [label of a low value, label of a high value]}. -#}
{% macro get_segment_behaviours() %}
    {{ return({
        'recency_days': ['recently active', 'long absent'],
        'tenure_days': ['new', 'long-standing'],
        'purchases': ['rare buyers', 'frequent buyers'],
        'average_order': ['small orders', 'large orders'],
        'lines_per_order': ['narrow baskets', 'broad baskets'],
        'spend': ['low spend', 'high spend'],
    } if regulars.has_input('order_lines') else {}) }}
{% endmacro %}
