{{ regulars.configure_model('value', materialized='view', tags='value') }}

-- One row per buyer at the as-of date, with every input of the forecast. Labels can replace the churn task, and then its
-- probability is no longer that of not buying.
with churn as (
    select scores.*
    from {{ ref('regulars', 'int_example_scores') }} as scores
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on scores.task = tasks.task
    where tasks.kind = 'churn' and tasks.subject_level = 'customer'
)

select
    summaries.*,
    churn.probability as churn_probability,
    coalesce({{ regulars.get_served('value', 'int_value_fits') }} = 'rule', false) as is_rule_served
from {{ ref('regulars', 'int_current_summaries') }} as summaries
left join churn on summaries.customer_id = churn.customer_id
