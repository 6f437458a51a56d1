with tasks as (
    select * from {{ ref('regulars', 'prediction_tasks') }}
),

unfitted_tasks as (
    select
        grades.task,
        grades.note,
        case
            when tasks.kind like '%labels' then 'labels'
            when tasks.kind = 'subscription_churn' then 'subscriptions'
            when tasks.kind = 'propensity' then 'events'
            else 'order_lines'
        end as input
    from {{ ref('regulars', 'int_binary_grades') }} as grades
    inner join tasks on grades.task = tasks.task
    where grades.note is not null
),

leaks as (
    select
        case when features.kind = 'behaviour' then features.feature else features.label end as feature_name,
        {{ regulars.join_sorted('stored_leaks.task') }} as task_names,
        min(stored_leaks.reason) as reason
    from ({{ regulars.select_report_items('int_classification_fits', 'leaks', ['task']) }}) as stored_leaks
    inner join {{ ref('regulars', 'int_feature_list') }} as features on stored_leaks.feature = features.feature
    group by 1
)

{{ regulars.select_finding(
    'customers', 'possible_leak', 'warning', 'null',
    "feature_name || ' is left out of ' || task_names || '. It is a possible leak: ' || reason || '.'",
    'If it is known before the outcome, list it in regulars_include_attributes.'
) }}
from leaks

union all

{{ regulars.select_finding(
    none, 'thin_task', 'warning', 'null', "'The data is too thin for a model of ' || task || '. ' || note",
    'Supply a longer history or more outcomes, or shorten the outcome period.'
) }}
from unfitted_tasks

union all

{{ regulars.select_finding(
    'products', 'unknown_target', 'warning', 'null',
    "task || ' names ' || target || ', which is no product id, product name or category.'",
    'Correct it in regulars_upsell or regulars_life_events.'
) }}
from {{ ref('regulars', 'int_task_targets') }}
where product_id is null and task not like 'purchase_propensity:%'

union all

{{ regulars.select_finding(
    'labels', 'labels_replace_task', 'info', 'null',
    "'Your labels define ' || task || ', in place of the built-in task of that name.'"
) }}
from tasks
where
    kind like '%labels'
    and task in ({{ regulars.quote_literals(regulars.collect_declared('tasks') | map(attribute='task') | list) }})
