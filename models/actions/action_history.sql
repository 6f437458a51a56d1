{{ config(materialized='view') }}

select
    customer_id,
    action,
    assigned_on,
    is_holdout,
    holdout_probability,
    outcome_days,
    basis
from ({{ regulars.select_stored_actions(ref('regulars', 'action_store').render()) }}) as stored
