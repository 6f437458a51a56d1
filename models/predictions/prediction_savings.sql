with tasks as (
    select * from {{ ref('regulars', 'prediction_tasks') }}
),

-- Without a fixed `loss_cost`, one more policy (null `threshold`) flags each customer at their own break-even
-- probability.
policies as (
    select
        task,
        threshold,
        true_positives + false_positives as flagged,
        cost
    from {{ ref('regulars', 'prediction_thresholds') }}

    union all

    select
        backtest.task,
        null as threshold,
        cast(sum(case when backtest.is_action_profitable then backtest.weight else 0 end) as bigint) as flagged,
        cast(sum(
            case when backtest.is_action_profitable then backtest.cost_if_flagged else backtest.cost_if_unflagged end
        ) as double) as cost
    from {{ ref('regulars', 'int_backtest_costs') }} as backtest
    inner join tasks on backtest.task = tasks.task
    where tasks.loss_cost is null
    group by backtest.task
),

baselines as (
    select
        task,
        max(flagged) as examples,
        max(cost) filter (where threshold = 0) as cost_acting_on_all,
        max(cost) filter (where threshold = 1) as cost_acting_on_none
    from policies
    group by task
)

select
    policies.task,
    case when policies.cost is not null then policies.threshold end as threshold,
    tasks.break_even_probability,
    baselines.examples,
    case when policies.cost is not null then policies.flagged end as flagged,
    policies.cost,
    baselines.cost_acting_on_all,
    baselines.cost_acting_on_none,
    baselines.cost_acting_on_all - policies.cost as saving_against_all,
    baselines.cost_acting_on_none - policies.cost as saving_against_none,
    tasks.loss_cost,
    tasks.action_cost,
    tasks.action_success_rate
from policies
inner join baselines on policies.task = baselines.task
inner join tasks on policies.task = tasks.task
-- Ties in cost are broken by distance to the break-even probability.
qualify row_number() over (
    partition by policies.task
    order by
        policies.cost asc,
        abs(policies.threshold - tasks.break_even_probability) asc nulls first,
        policies.threshold asc nulls first
) = 1
