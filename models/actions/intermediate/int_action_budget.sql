{{ config(materialized='view') }}

-- What the assignments that are still listed leave of regulars_action_budget; null where there is no limit.
select
    {% if var('regulars_action_budget') is none %}
        max(cast(null as double))
    {% else %}
        greatest({{ var('regulars_action_budget') }} - coalesce({{ regulars.sum_exactly('cost') }}, 0), 0)
    {% endif %}
        as remaining
from {{ ref('regulars', 'int_active_actions') }}
where is_listed
