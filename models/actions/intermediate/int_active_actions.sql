{{ config(materialized='view') }}

-- The assignments whose outcome period is running. Their customers get no other action. One stays on the list for a week,
-- unless the customer buys, withdraws consent or the action is stopped.
select
    past.*,
    past.elapsed_days < 7
    and not past.is_holdout
    and coalesce(customers.last_purchase_on <= past.assigned_on, true)
    and not customers.is_experiment_control
    and policy.action is not null as is_listed
from {{ ref('regulars', 'int_past_actions') }} as past
inner join {{ ref('regulars', 'int_customer_audiences') }} as customers on past.customer_id = customers.customer_id
left join {{ ref('regulars', 'int_action_policy') }} as policy on past.action = policy.action
where past.elapsed_days < past.outcome_days
