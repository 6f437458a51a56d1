-- depends_on: {{ ref('regulars', 'int_setting_name_errors') }}
{% set task_costs = regulars.get_mapping_setting('regulars_task_costs') %}
{% set feature_checksums = [] %}
{% for source in regulars.get_mapping_setting('regulars_features').values() %}
    {% do feature_checksums.append(regulars.get_model_checksum(source)) %}
{% endfor %}

with tasks as (
    select
        *,
        {% for cost in ['loss_cost', 'action_cost', 'action_success_rate'] %}
            cast(case
                {% for task, costs in task_costs.items() if cost in costs %}
                    when task = {{ regulars.quote_literal(task) }} then {{ regulars.quote_literal(costs[cost]) }}
                {% endfor %}
                when true then {{ regulars.quote_literal(var('regulars_' ~ cost)) }}
            end as double) as {{ cost }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('regulars', 'int_binary_tasks') }}
),

features as (
    select coalesce({{ regulars.join_sorted("feature || kind || cast(is_trusted as string)") }}, '') as feature_set
    from {{ ref('regulars', 'int_feature_list') }}
)

select
    tasks.task,
    tasks.kind,
    tasks.subject_level,
    tasks.lead_days,
    tasks.outcome_days,
    tasks.rule,
    tasks.rule_topic,
    tasks.is_sensitive,
    tasks.loss_cost,
    tasks.action_cost,
    tasks.action_success_rate,
    case
        when tasks.loss_cost + tasks.action_cost + tasks.action_success_rate is not null
            then coalesce(least(
                {{ regulars.divide_safely('tasks.action_cost', 'tasks.loss_cost * tasks.action_success_rate') }}, 1
            ), 1)
    end as break_even_probability,
    tasks.definition_key,
    md5(tasks.definition_key || features.feature_set || {{ regulars.quote_literal(feature_checksums | join) }}) as signature
from tasks
cross join features
