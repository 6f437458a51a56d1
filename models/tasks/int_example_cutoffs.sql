{% set prediction_store = regulars.get_state_relation('prediction_store') %}
{% set accuracy_store = regulars.get_state_relation('accuracy_store') %}

-- The cutoffs of each binary task: the calendar's past dates, for training; the dates of matured stored predictions, so
-- that they are evaluated with the same outcome definition; and the as-of date, for scoring.
with tasks as (
    select * from {{ ref('regulars', 'int_binary_tasks') }}
    where kind not in ('vip', 'dated_labels', 'undated_labels')
),

settings as (
    select * from {{ ref('regulars', 'settings') }}
),

past_cutoffs as (
    select
        tasks.task,
        tasks.subject_level,
        calendar.cutoff_date,
        true as is_for_training
    from tasks
    inner join {{ ref('regulars', 'int_cutoff_calendar') }} as calendar on tasks.task = calendar.task
    where calendar.cutoff_index > 0

    {% if prediction_store and accuracy_store %}
        union all

        select
            tasks.task,
            tasks.subject_level,
            unevaluated.predicted_as_of as cutoff_date,
            false as is_for_training
        from (
            {% for store in [prediction_store, accuracy_store] %}
                select distinct
                    definition_key,
                    model_version,
                    predicted_as_of
                from {{ store }}
                {{ 'except' if loop.first }}
            {% endfor %}
        ) as unevaluated
        inner join tasks on unevaluated.definition_key = tasks.definition_key
        cross join settings
        where unevaluated.predicted_as_of + tasks.outcome_days <= settings.as_of
        qualify dense_rank() over (partition by tasks.task order by unevaluated.predicted_as_of desc) <= 8
    {% endif %}
)

select
    task,
    subject_level,
    cutoff_date,
    true as is_matured,
    bool_or(is_for_training) as is_for_training
from past_cutoffs
group by task, subject_level, cutoff_date
union all
select
    tasks.task,
    tasks.subject_level,
    settings.as_of as cutoff_date,
    false as is_matured,
    false as is_for_training
from tasks
cross join settings
