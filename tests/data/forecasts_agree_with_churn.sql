{{ config(enabled=regulars.is_module_enabled('value')) }}

-- Buyers whose figures contradict each other. The tolerance is for rounding to six decimals.
with churn as (
    select predictions.*
    from {{ ref('regulars', 'predictions') }} as predictions
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on predictions.task = tasks.task
    where tasks.kind = 'churn'
)

select customer_values.*
from {{ ref('regulars', 'customer_value') }} as customer_values
cross join {{ ref('regulars', 'int_value_settings') }} as settings
left join churn on customer_values.customer_id = churn.customer_id
where
    customer_values.probability_alive < 1 - churn.probability - 1e-5
    or (settings.horizon_days >= settings.churn_days and customer_values.expected_purchases < 1 - churn.probability - 1e-5)
    or (customer_values.past_value > 0 and customer_values.margin_rate > 0 and customer_values.lifetime_value <= 0)
