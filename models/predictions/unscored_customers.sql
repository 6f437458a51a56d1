with open_examples as (
    select * from {{ ref('regulars', 'int_sampled_examples') }}
    where outcome is null
)

select
    tasks.task,
    customers.customer_id,
    case
        when open_examples.customer_id is not null then 'No outcome is known yet to learn from.'
        when tasks.kind = 'own' then 'The model that defines the task has no open row for them.'
        when tasks.kind = 'subscription_churn' then 'No active subscription.'
        when tasks.kind = 'propensity' then 'No event in the last {{ var("regulars_propensity_history_days") }} days.'
        when buyers.customer_id is null then 'No purchase yet.'
        when tasks.kind = 'vip'
            then case
                when buyers.tenure_days + 1 < {{ var('regulars_vip_learning_days') }} then 'Still in the learning period.'
                when buyers.tenure_days + 1 < {{ var('regulars_vip_learning_days') }} + tasks.outcome_days
                    then 'Already a VIP within the learning period.'
                else 'The prediction period is over; customer_vip_scores has the outcome.'
            end
        when targets.customer_id is not null then 'Has already bought it.'
        when buyers.recency_days >= 365 then 'No purchase in the last 365 days.'
        else 'Nobody has bought it yet.'
    end as reason,
    tasks.is_sensitive
from {{ ref('regulars', 'int_customers') }} as customers
cross join {{ ref('regulars', 'prediction_tasks') }} as tasks
left join {{ ref('regulars', 'int_example_scores') }} as scores
    on tasks.task = scores.task and customers.customer_id = scores.customer_id
left join open_examples on tasks.task = open_examples.task and customers.customer_id = open_examples.customer_id
left join {{ ref('regulars', 'int_buyers') }} as buyers on customers.customer_id = buyers.customer_id
left join {{ ref('regulars', 'int_target_purchases') }} as targets
    on tasks.task = targets.task and customers.customer_id = targets.customer_id
where tasks.subject_level = 'customer' and scores.customer_id is null
