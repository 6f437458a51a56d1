{#- The backtest rows of a declared source: a fits model's report, or a model with these columns. -#}
{% macro select_numeric_backtest(source) %}
    select task, actual, prediction, baseline_prediction
    from {% if source in regulars.collect_declared('fits') -%}
        ({{ regulars.select_report_items(source, 'backtest', ['task']) }}) as report_rows
    {%- else -%}
        {{ ref('regulars', source) }}
    {%- endif %}
{% endmacro %}

{#- One row's contribution to the mean that `metric` is computed from. A concordance row is already the score of a group
    of customers, since concordance is defined on pairs. -#}
{% macro score_numeric_row(prediction) -%}
    case metric
        when 'accuracy' then case when ({{ prediction }} > 0) = (actual > 0) then 1 else 0 end
        when 'share_within_7_days' then case when abs({{ prediction }} - actual) <= 7 then 1 else 0 end
        when 'concordance' then {{ prediction }}
        else power({{ prediction }} - actual, 2)
    end
{%- endmacro %}

{#- One row per task of `backtest`, a query of numeric backtest rows. -#}
{% macro select_numeric_grades(backtest) %}
    with scores as (
        select
            tasks.task,
            tasks.metric,
            backtest.actual,
            backtest.prediction,
            {{ regulars.score_numeric_row('prediction') }} as model_score,
            {{ regulars.score_numeric_row('baseline_prediction') }} as baseline_score
        from ({{ backtest }}) as backtest
        inner join {{ ref('regulars', 'int_tasks') }} as tasks on backtest.task = tasks.task and tasks.target = 'numeric'
    ),

    means as (
        select
            task,
            metric,
            count(*) as test_rows,
            round({{ regulars.divide_safely('sum(prediction)', 'sum(actual)') }} - 1, 6) as level_error,
            avg(model_score) as model_mean,
            avg(baseline_score) as baseline_mean,
            stddev_samp(model_score - baseline_score) / sqrt(count(*)) as error_of_means
        from scores
        group by task, metric
    ),

    metrics as (
        select
            task,
            metric,
            test_rows,
            case when metric in ('rmse', 'squared_error') then level_error end as level_error,
            round(case metric when 'rmse' then sqrt(model_mean) else model_mean end, 6) as model_value,
            round(case metric when 'rmse' then sqrt(baseline_mean) else baseline_mean end, 6) as baseline_value,
            -- The difference of two roots is the difference of their squares over their sum.
            round(error_of_means / case metric
                when 'rmse' then nullif(sqrt(model_mean) + sqrt(baseline_mean), 0) else 1
            end, 6) as standard_error
        from means
    )

    select *, {{ regulars.select_grade("metric in ('rmse', 'squared_error')", level_error='level_error', rule_margin=2) }}
    from metrics
{% endmacro %}

{#- 'model' or 'rule' for a numeric task, or null without a backtest. Reading only the task's own `source`, and not
    model_grades, lets a module be built alone. -#}
{% macro get_served(task, source) -%}
    (
        select max(grades.served)
        from ({{ regulars.select_numeric_grades(regulars.select_numeric_backtest(source)) }}) as grades
        where grades.task = {{ regulars.quote_literal(task) }}
    )
{%- endmacro %}
