{{ regulars.configure_model() }}

{% set behaviours = [] %}
{% for name in ['days_since_purchase', 'days_since_first_purchase', 'purchases', 'recent_purchases', 'spend',
    'recent_contacts'] %}
    {% do behaviours.append([name, name | replace('_', ' '), 'number', true, false])
        if name not in var('regulars_exclude_attributes') | map('lower') %}
{% endfor %}

{{ regulars.select_rows({
    'column_name': 'string', 'label': 'string', 'kind': 'string', 'is_trusted': 'boolean', 'has_suspect_name': 'boolean',
}, behaviours) }}
union all
select
    column_name,
    attribute as label,
    kind,
    status = 'included' as is_trusted,
    has_suspect_name
from {{ ref('regulars', 'customer_attributes') }}
where is_used and input in ('customers', 'campaign_contacts')
