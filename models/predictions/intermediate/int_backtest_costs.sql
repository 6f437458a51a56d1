-- The served score of each backtest row, with its cost if flagged and if unflagged; null unless the costs are set.
with served_scores as (
    select
        backtest.task,
        case when grades.served = 'model' then backtest.probability else backtest.rule_probability end as score,
        backtest.outcome,
        backtest.weight,
        case
            when tasks.action_cost + tasks.action_success_rate is null then null
            when tasks.kind in ('churn', 'subscription_churn') and tasks.subject_level = 'customer'
                then coalesce(tasks.loss_cost, backtest.value_at_stake, 0)
            else tasks.loss_cost
        end as loss,
        tasks.action_cost,
        tasks.action_success_rate
    from {{ ref('regulars', 'backtest_predictions') }} as backtest
    inner join {{ ref('regulars', 'int_binary_grades') }} as grades on backtest.task = grades.task
    inner join {{ ref('regulars', 'prediction_tasks') }} as tasks on backtest.task = tasks.task
)

-- Costs are decimals, so that their sums are independent of row order.
select
    task,
    score,
    outcome,
    weight,
    score * loss * action_success_rate > action_cost as is_action_profitable,
    cast(weight * (action_cost + cast(outcome as int) * (1 - action_success_rate) * loss) as decimal(28, 6))
        as cost_if_flagged,
    cast(weight * cast(outcome as int) * loss as decimal(28, 6)) as cost_if_unflagged
from served_scores
