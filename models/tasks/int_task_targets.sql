-- The products whose first purchase an upsell or life-event task predicts.
{% set targets = [] %}
{% for task in regulars.collect_declared('tasks') %}
    {% for target in task.targets %}
        {% do targets.append([task.task, target]) %}
    {% endfor %}
{% endfor %}

with targets as (
    {{ regulars.select_rows({'task': 'string', 'target': 'string'}, targets) }}
)

select
    targets.task,
    targets.target,
    products.product_id,
    products.is_sensitive
from targets
left join {{ ref('regulars', 'int_products') }} as products on {{ regulars.matches_product('targets.target') }}
