with champions as (
    select
        fits.task,
        fits.model_version,
        fits.algorithm,
        fits.validation,
        coalesce(tasks.rule, fits.rule) as rule,
        fits.thin_reason as note,
        fits.training_auc,
        fits.is_calibrated
    from {{ ref('regulars', 'int_classification_fits') }} as fits
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on fits.task = tasks.task
    where fits.is_champion
),

metrics as (
    select * from {{ ref('regulars', 'model_metrics') }}
),

-- DeLong's standard error of the model's AUC minus the rule's. Influences are summed per customer, because one
-- customer's rows at different cutoffs are not independent.
influences as (
    select
        scores.task,
        sum(case when scores.method = 'model' then 1 else -1 end * scores.weight * case
            when scores.outcome
                then ((score_counts.negatives_below + score_counts.negatives / 2) / score_counts.all_negatives - metrics.roc_auc)
                    / score_counts.all_positives
            else ((score_counts.positives_above + score_counts.positives / 2) / score_counts.all_positives - metrics.roc_auc)
                / score_counts.all_negatives
        end) as influence
    from {{ ref('regulars', 'int_backtest_scores') }} as scores
    inner join {{ ref('regulars', 'int_backtest_score_counts') }} as score_counts
        on scores.task = score_counts.task and scores.method = score_counts.method and scores.score = score_counts.score
    inner join metrics on scores.task = metrics.task and scores.method = metrics.method
    where score_counts.all_positives > 0 and score_counts.all_negatives > 0
    group by scores.task, scores.customer_id
),

standard_errors as (
    select
        task,
        round(sqrt(sum(influence * influence)), 10) as standard_error
    from influences
    group by task
),

levels as (
    select
        task,
        round({{ regulars.divide_safely('sum(weight * probability)', 'sum(weight) filter (where outcome)') }} - 1, 6)
            as level_error
    from {{ ref('regulars', 'backtest_predictions') }}
    group by task
),

comparisons as (
    select
        champions.*,
        model.roc_auc as model_value,
        baseline.roc_auc as baseline_value,
        model.brier as model_brier,
        baseline.brier as baseline_brier,
        model.examples as test_rows,
        standard_errors.standard_error,
        levels.level_error
    from champions
    left join metrics as model on champions.task = model.task and model.method = 'model'
    left join metrics as baseline on champions.task = baseline.task and baseline.method = 'rule'
    left join standard_errors on champions.task = standard_errors.task
    left join levels on champions.task = levels.task
)

select
    *,
    'roc_auc' as metric,
    -- Grade A also requires an AUC above 0.5, whatever the AUC of the rule.
    {{ regulars.select_grade(floor=0.5, level_error='level_error') }},
    round(training_auc - model_value, 6) as overfitting
from comparisons
