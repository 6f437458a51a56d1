{% set seed = regulars.get_lookup_table('actions') %}
{% set columns = regulars.get_built_columns(seed) | map('lower') | list %}
{% set audiences = ['new', 'one_purchase', 'due', 'lapsing', 'lapsed', 'best', 'subscription_at_risk'] %}
{% for row in (regulars.query_if_built(seed, 'select action, audience from ' ~ seed) if 'audience' in columns else []) %}
    {% if row[1] and row[1] | trim | lower not in audiences %}
        {{ regulars.raise_error('The action "' ~ row[0] ~ '" has the audience "' ~ row[1] ~ '". Use one of: ' ~ audiences | join(', ') ~ '.') }}
    {% endif %}
{% endfor %}

-- The actions seed, with null for each column that the user's version lacks.
select
    {% for name, type in {
        'repeat_days': 'int', 'min_churn_risk': 'double', 'cost': 'double', 'capacity': 'int', 'assumed_effect': 'double',
        'campaign_id': 'string', 'variant': 'string',
    }.items() %}
        cast({{ name if name in columns else 'null' }} as {{ type }}) as {{ name }},
    {% endfor %}
    lower(trim(cast({{ 'audience' if 'audience' in columns else 'null' }} as string))) as audience,
    cast(action as string) as action
from {{ seed }}
where lower(cast(action as string)) <> 'nothing'
