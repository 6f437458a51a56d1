{#- The columns of an assignment, in int_new_actions and in action_store, as {name: type}. -#}
{% macro get_action_columns() %}
    {{ return({
        'customer_id': 'string', 'action': 'string', 'assigned_on': 'date', 'is_holdout': 'boolean',
        'holdout_probability': 'double', 'outcome_days': 'int', 'basis': 'string', 'cost': 'double',
        'expected_gain': 'double', 'reason': 'string',
    }) }}
{% endmacro %}

{#- The assignments in the latest revision of each date. -#}
{% macro select_stored_actions(action_store) %}
    select {{ regulars.get_action_columns() | join(', ') }}
    from (
        select *, max(revision) over (partition by assigned_on) as last_revision
        from {{ action_store }}
    ) as revisions
    where revision = last_revision and customer_id is not null
{% endmacro %}
