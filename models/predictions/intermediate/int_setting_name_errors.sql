-- A misspelt name in these settings would silently keep a feature in a model, or publish a sensitive task.
{{ config(post_hook="{{ regulars.raise_on_errors(this) }}") }}

{% set settings = {
    'include_attributes': 'feature', 'exclude_attributes': 'feature', 'sensitive_tasks': 'task', 'task_costs': 'task',
} %}
{% set configured = [] %}
{% for setting, kind in settings.items() if execute and not flags.EMPTY %}
    {% for name in var('regulars_' ~ setting) %}
        {% do configured.append([setting, kind, name]) %}
    {% endfor %}
{% endfor %}
{% set features = [['feature', 'orders'], ['feature', 'active_days']] %}
{% for feature in regulars.get_feature_columns(ref('regulars', 'int_example_features')) %}
    {% do features.extend([['feature', feature], ['feature', feature.split('__')[0]]]) %}
{% endfor %}

with configured as (
    {{ regulars.select_rows({'setting': 'string', 'kind': 'string', 'name': 'string'}, configured) }}
),

valid_names as (
    {{ regulars.select_rows({'kind': 'string', 'name': 'string'}, features) }}
    union all
    select
        'feature' as kind,
        attribute as name
    from {{ ref('regulars', 'customer_attributes') }}
    union all
    select
        'task' as kind,
        task as name
    from {{ ref('regulars', 'int_binary_tasks') }}
),

nearest as (
    select
        configured.*,
        valid_names.name as nearest_name
    from configured
    inner join valid_names on configured.kind = valid_names.kind
    qualify row_number() over (
        partition by configured.setting, configured.name
        order by levenshtein(lower(configured.name), lower(valid_names.name)), valid_names.name
    ) = 1
)

select
    setting as input,
    'there is no ' || case when kind = 'task' then 'task' else 'attribute or feature' end || ' named ' || name || '.' as detail,
    'Did you mean ' || nearest_name || '?' as remedy
from nearest
where case when kind = 'task' then name <> nearest_name else lower(name) <> lower(nearest_name) end
