-- One row per customer, with their future value and its expected loss to churn.
with risks as (
    select
        customer_id,
        max(probability) filter (where task = 'churn') as purchase_risk,
        max(probability) filter (where task = 'subscription_churn') as subscription_risk,
        bool_or(is_flagged and task = 'subscription_churn') as is_subscription_flagged,
        bool_or(is_flagged or probability >= 0.5 or ventile <= 4) as is_likely_churner
    from {{ ref('regulars', 'predictions') }}
    where task in ('churn', 'subscription_churn') {{ 'and not is_sensitive' if not var('regulars_show_sensitive_tasks') }}
    group by customer_id
),

controls as (
    select distinct customer_id from {{ ref('regulars', 'experiment_assignments') }}
    where is_control and experiment in (select arms.experiment from {{ ref('regulars', 'int_experiment_arms') }} as arms)
),

buyers as (
    {{ regulars.select_optional('value', 'int_value_forecasts', {
        'customer_id': 'string', 'lifetime_value': 'double', 'value_at_risk': 'double',
    }) }}
),

subscriptions as (
    {{ regulars.select_optional('subscriptions', 'subscription_value', {'customer_id': 'string', 'residual_value': 'double'}) }}
),

subscribers as (
    select
        customer_id,
        {{ regulars.sum_exactly('residual_value') }} as residual_value
    from subscriptions
    group by customer_id
)

select
    customers.customer_id,
    customers.is_contactable,
    controls.customer_id is not null as is_experiment_control,
    coalesce(risks.is_subscription_flagged, false) as is_subscription_flagged,
    subscribers.residual_value,
    coalesce(buyers.lifetime_value + subscribers.residual_value, buyers.lifetime_value, subscribers.residual_value)
        as customer_value,
    greatest(risks.subscription_risk, risks.purchase_risk) as churn_risk,
    coalesce(risks.is_likely_churner, false) as is_likely_churner,
    coalesce(buyers.value_at_risk, 0) + coalesce(risks.subscription_risk * subscribers.residual_value, 0)
        as value_at_risk
from {{ ref('regulars', 'int_customers') }} as customers
left join controls on customers.customer_id = controls.customer_id
left join risks on customers.customer_id = risks.customer_id
left join subscribers on customers.customer_id = subscribers.customer_id
left join buyers on customers.customer_id = buyers.customer_id
