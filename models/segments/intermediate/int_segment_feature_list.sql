{{ regulars.configure_model() }}

{% set selected = var('regulars_segment_features') | map('lower') | list %}
{% set behaviours = [] %}
{% for name, labels in regulars.get_segment_behaviours().items() %}
    {% do behaviours.append([name, name, 'number'] + labels) %}
{% endfor %}
{% set valid_names = regulars.get_segment_behaviours() | list
    + regulars.get_used_attributes('customers') | map(attribute='attribute') | map('lower') | list %}
{% for name in selected if execute and not flags.EMPTY and name not in valid_names %}
    {{ regulars.raise_error('regulars_segment_features: ' ~ name ~ ' is no usable feature. Choose from: '
        ~ valid_names | join(', ') ~ '.') }}
{% endfor %}

with features as (
    {{ regulars.select_rows(dict.fromkeys(['column_name', 'feature', 'kind', 'low_words', 'high_words'], 'string'), behaviours) }}
    union all
    select
        column_name,
        attribute as feature,
        kind,
        'low ' || attribute as low_words,
        'high ' || attribute as high_words
    from {{ ref('regulars', 'customer_attributes') }}
    where is_used and input = 'customers'
)

select
    *,
    {% if selected %}
        lower(feature) in ({{ regulars.quote_literals(selected) }})
    {% elif behaviours %}
        column_name not like 'attribute%' and column_name <> 'spend'
    {% else %}
        -- Clustering on categorical features reproduces their levels, so they are used only with under two numeric
        -- ones.
        kind = 'number' or count(*) filter (where kind = 'number') over () < 2
    {% endif %}
        as is_clustered
from features
