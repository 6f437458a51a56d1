{{ regulars.configure_model('value', materialized='view') }}

select
    examples.task,
    summaries.*
from {{ ref('regulars', 'int_sampled_examples') }} as examples
inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on examples.task = tasks.task
inner join {{ ref('regulars', 'int_buyer_summaries') }} as summaries
    on examples.customer_id = summaries.customer_id and examples.cutoff_date = summaries.cutoff_date
where tasks.kind = 'churn' and tasks.subject_level = 'customer'
