with scores as (
    select * from {{ ref('regulars', 'int_example_scores') }}
),

tasks as (
    select * from {{ ref('regulars', 'prediction_tasks') }}
),

grades as (
    select * from {{ ref('regulars', 'int_binary_grades') }}
),

savings as (
    select * from {{ ref('regulars', 'prediction_savings') }}
),

-- Customers with an undated label are training rows, so they are served their out-of-fold probability.
out_of_fold as (
    select
        backtest.task,
        backtest.customer_id,
        case when grades.served = 'model' then backtest.probability else backtest.rule_probability end as probability
    from {{ ref('regulars', 'backtest_predictions') }} as backtest
    inner join grades on backtest.task = grades.task
    inner join tasks on backtest.task = tasks.task
    where tasks.kind = 'undated_labels'
),

lifetime_values as (
    {{ regulars.select_optional('value', 'int_value_forecasts', {
        'customer_id': 'string', 'lifetime_value': 'double', 'revenue_at_risk': 'double',
    }) }}
),

customer_values as (
    select
        'churn' as kind,
        customer_id,
        lifetime_value as value_at_stake,
        revenue_at_risk
    from lifetime_values
    union all
    select
        'subscription_churn' as kind,
        customer_id,
        value_at_stake,
        null as revenue_at_risk
    from {{ ref('regulars', 'int_example_features') }}
    where is_open and task = 'subscription_churn'
),

probabilities as (
    select
        scores.task,
        scores.customer_id,
        scores.cutoff_date,
        coalesce(out_of_fold.probability, scores.probability) as probability
    from scores
    left join out_of_fold on scores.task = out_of_fold.task and scores.customer_id = out_of_fold.customer_id
),

subjects as (
    select
        probabilities.*,
        customer_values.value_at_stake,
        coalesce(customer_values.revenue_at_risk, probabilities.probability) as stake,
        cast(probabilities.probability as decimal(18, 6)) * count(*) over (partition by probabilities.task)
        > sum(cast(probabilities.probability as decimal(18, 6))) over (partition by probabilities.task) as is_above_mean
    from probabilities
    inner join tasks on probabilities.task = tasks.task
    left join customer_values
        on
            tasks.kind = customer_values.kind
            and tasks.subject_level = 'customer'
            and probabilities.customer_id = customer_values.customer_id
)

select
    subjects.task,
    subjects.customer_id,
    subjects.cutoff_date,
    subjects.probability,
    {{ regulars.compute_ventile(
        'rank() over (partition by subjects.task order by subjects.probability desc) - 1',
        'count(*) over (partition by subjects.task)'
    ) }} as ventile,
    -- Uncalibrated scores are never flagged. A null `threshold` selects the customer's own break-even probability.
    -- Without costs, at most a fifth are flagged: those with most at stake among the more probable than average.
    grades.is_calibrated and coalesce(
        subjects.probability >= savings.threshold,
        subjects.probability * coalesce(tasks.loss_cost, subjects.value_at_stake) * tasks.action_success_rate > tasks.action_cost,
        subjects.is_above_mean and subjects.stake > 0 and cume_dist() over (
            partition by subjects.task order by subjects.is_above_mean desc, subjects.stake desc
        ) <= 0.2
    ) as is_flagged,
    grades.model_version,
    grades.served,
    tasks.is_sensitive,
    tasks.subject_level,
    tasks.definition_key
from subjects
inner join tasks on subjects.task = tasks.task
inner join grades on subjects.task = grades.task
left join savings on subjects.task = savings.task
