with champions as (
    select * from {{ ref('regulars', 'int_champions') }}
),

numeric_backtest as (
    {{ regulars.select_rows({
        'task': 'string', 'actual': 'double', 'prediction': 'double', 'baseline_prediction': 'double',
    }, []) }}
    {% for source in regulars.collect_declared('numeric_backtests') %}
        union all
        {{ regulars.select_numeric_backtest(source) }}
    {% endfor %}
),

numeric_grades as (
    {{ regulars.select_numeric_grades('select * from numeric_backtest') }}
)

select
    task,
    metric,
    model_value,
    baseline_value,
    grade,
    served,
    standard_error,
    level_error,
    model_brier,
    baseline_brier,
    overfitting,
    test_rows,
    validation,
    algorithm,
    rule,
    model_version,
    note
from {{ ref('regulars', 'int_binary_grades') }}

union all

-- A task that declares its own algorithm has no champion of its own.
select
    tasks.task,
    tasks.metric,
    grades.model_value,
    grades.baseline_value,
    coalesce(grades.grade, 'C') as grade,
    coalesce(grades.served, 'rule') as served,
    grades.standard_error,
    grades.level_error,
    null as model_brier,
    null as baseline_brier,
    null as overfitting,
    coalesce(champions.test_rows, grades.test_rows, 0) as test_rows,
    case when grades.task is not null then coalesce(champions.validation, 'later windows') end as validation,
    coalesce(champions.algorithm, tasks.algorithm) as algorithm,
    coalesce(champions.rule, tasks.rule) as rule,
    champions.model_version,
    case when grades.task is null then coalesce(champions.thin_reason, 'Too few past cases for a backtest.') end as note
from {{ ref('regulars', 'int_tasks') }} as tasks
left join champions on tasks.definition_key = champions.definition_key
left join numeric_grades as grades on tasks.task = grades.task
where tasks.target = 'numeric' and coalesce(champions.model_version, tasks.algorithm) is not null

{% for source in regulars.collect_declared('grades') %}
    union all

    select
        task,
        metric,
        model_value,
        baseline_value,
        grade,
        served,
        standard_error,
        null as level_error,
        null as model_brier,
        null as baseline_brier,
        null as overfitting,
        test_rows,
        validation,
        algorithm,
        rule,
        model_version,
        note
    from {{ ref('regulars', source) }}
{% endfor %}
