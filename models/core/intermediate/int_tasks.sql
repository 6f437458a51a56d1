{% set default_sources = ['order_lines', 'customers', 'products', 'subscriptions', 'events', 'reviews'] %}
{% set rows = [] %}
{% for task in regulars.collect_declared('tasks') if execute %}
    {% if task.task in rows | map('first') %}
        {{ regulars.raise_error('regulars_tasks: "' ~ task.task ~ '" is the name of a built-in task. Choose another.') }}
    {% endif %}
    {% set definition = dict(task) %}
    {% set calendar = definition.pop('calendar') %}
    {% do rows.append([
        task.task, task.get('kind', task.task), task.get('target', 'binary'), task.get('subject_level', 'customer'),
        task.get('lead_days', 0), task.get('days'), task.get('metric'), task.get('algorithm'), task.get('rule'),
        task.get('rule_topic'),
        local_md5(tojson(definition, sort_keys=true)) ~ regulars.hash_sources(task.get('sources', default_sources)),
        calendar.history_key, calendar.get('cutoff_count', 0), calendar.get('steps_per_horizon', 1),
        calendar.get('min_step_days', 1), calendar.get('windows_per_history'), calendar.get('min_window_days', 1),
    ]) %}
{% endfor %}

-- One row per task of any module, with the parameters of its cutoffs and its retraining schedule.
with declared as (
    {{ regulars.select_rows({
        'task': 'string', 'kind': 'string', 'target': 'string', 'subject_level': 'string', 'lead_days': 'int',
        'requested_days': 'int', 'metric': 'string', 'algorithm': 'string', 'rule': 'string', 'rule_topic': 'string',
        'definition': 'string', 'history_key': 'string', 'cutoff_count': 'int', 'steps_per_horizon': 'int',
        'min_step_days': 'int', 'windows_per_history': 'int', 'min_window_days': 'int',
    }, rows) }}
),

labelled as (
    select
        task,
        case when count(labelled_as_of) > 0 then 'dated_labels' else 'undated_labels' end as kind
    from {{ ref('regulars', 'int_labels') }}
    group by task
),

accounts as (
    select count(account_id) as member_count from {{ ref('regulars', 'int_customers') }}
),

tasks as (
    select declared.*
    from declared
    cross join accounts
    where
        (declared.subject_level = 'customer' or accounts.member_count > 0)
        -- Labels under the name of a built-in binary task replace that task.
        and (declared.target <> 'binary' or declared.task not in (select labelled.task from labelled))

    union all

    select
        task,
        kind,
        'binary' as target,
        'customer' as subject_level,
        0 as lead_days,
        {{ var('regulars_label_days') }} as requested_days,
        null as metric,
        null as algorithm,
        null as rule,
        null as rule_topic,
        kind || ' {{ var("regulars_label_days") }}{{ regulars.hash_sources(default_sources + ["labels"]) }}' as definition,
        'labels:' || task as history_key,
        0 as cutoff_count,
        1 as steps_per_horizon,
        1 as min_step_days,
        null as windows_per_history,
        1 as min_window_days
    from labelled
),

histories as (
    select
        totals.history_key,
        case when totals.history_key = 'order_lines' then settings.first_order_on else min(totals.activity_date) end
            as first_date
    from {{ ref('regulars', 'int_daily_totals') }} as totals
    cross join {{ ref('regulars', 'settings') }} as settings
    group by totals.history_key, settings.first_order_on
)

select
    tasks.*,
    md5(tasks.task || tasks.definition) as definition_key,
    histories.first_date as history_from,
    -- A short history shortens the window, so that training and testing each get one.
    cast(case
        when tasks.windows_per_history is null then tasks.requested_days
        else least(tasks.requested_days, greatest(
            floor({{ regulars.count_days('histories.first_date', 'settings.as_of') }} / tasks.windows_per_history), 1
        ))
    end as int) as window_days,
    settings.as_of,
    settings.retrain_days,
    settings.drift_limit
from tasks
cross join {{ ref('regulars', 'settings') }} as settings
left join histories on tasks.history_key = histories.history_key
