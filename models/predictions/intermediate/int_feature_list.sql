{% set included = var('regulars_include_attributes') | map('lower') | list %}
{% set excluded = var('regulars_exclude_attributes') | map('lower') | list %}

{% set behaviours = [] %}
{% for feature in regulars.get_feature_columns(ref('regulars', 'int_example_features'))
    if not feature.startswith('attribute__') %}
    {% do behaviours.append([feature, feature.split('__')[0]]) %}
{% endfor %}

with behaviours as (
    {{ regulars.select_rows({'feature': 'string', 'topic': 'string'}, behaviours) }}
)

select
    feature,
    topic,
    topic as label,
    'behaviour' as kind,
    feature in ({{ regulars.quote_literals(included) }}) or topic in ({{ regulars.quote_literals(included) }}) as is_trusted,
    false as has_suspect_name
from behaviours
where feature not in ({{ regulars.quote_literals(excluded) }}) and topic not in ({{ regulars.quote_literals(excluded) }})

union all

select
    column_name as feature,
    column_name as topic,
    case when input = 'events' then 'usual ' else '' end || attribute as label,
    kind,
    status = 'included' or input = 'events' as is_trusted,
    has_suspect_name
from {{ ref('regulars', 'customer_attributes') }}
where is_used and (input in ('customers', 'subscriptions') or (input = 'events' and kind = 'category'))
