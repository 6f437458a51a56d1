with propensity_targets as (
    {{ regulars.select_optional('events', 'int_propensity_targets', {'task': 'string', 'goal': 'string'}) }}
),

sensitive_targets as (
    select task from {{ ref('regulars', 'int_task_targets') }}
    where is_sensitive
)

select
    tasks.task,
    tasks.kind,
    tasks.subject_level,
    tasks.lead_days,
    tasks.lead_days + tasks.window_days as outcome_days,
    tasks.history_from,
    tasks.rule,
    tasks.rule_topic,
    md5(tasks.task || tasks.definition || coalesce(propensity_targets.goal || tasks.window_days, '')) as definition_key,
    tasks.kind = 'life_event'
    or tasks.task in ({{ regulars.quote_literals(var('regulars_sensitive_tasks')) }})
    or tasks.task in (select sensitive_targets.task from sensitive_targets) as is_sensitive
from {{ ref('regulars', 'int_tasks') }} as tasks
left join propensity_targets on tasks.task = propensity_targets.task and tasks.kind = 'propensity'
where tasks.target = 'binary'
