{% set action_store = regulars.get_state_relation('action_store') %}

-- The assignments of earlier dates. Those of the as-of date are left out, so that a second build on that date can revise them.
with stored as (
    {% if action_store %}
        {{ regulars.select_stored_actions(action_store) }}
    {% else %}
        {{ regulars.select_rows(regulars.get_action_columns(), []) }}
    {% endif %}
)

select
    stored.*,
    {{ regulars.count_days('stored.assigned_on', 'settings.as_of') }} as elapsed_days
from stored
cross join {{ ref('regulars', 'settings') }} as settings
where stored.assigned_on < settings.as_of
