with thousandths as (
    select {{ regulars.generate_integers(0, 1000) }} as thousandth
),

-- Steps of 0.01, and of 0.001 below 0.01 for rare outcomes. Probabilities are below 1, so a threshold of 1 flags no
-- row.
thresholds as (
    select cast(thousandth as double) / 1000 as threshold
    from thousandths
    where thousandth < 10 or thousandth % 10 = 0
),

counts as (
    select
        backtest.task,
        thresholds.threshold,
        {% for name, operator, outcome in [
            ('true_positives', '>=', ''), ('false_positives', '>=', 'not'),
            ('false_negatives', '<', ''), ('true_negatives', '<', 'not'),
        ] %}
            cast(sum(
                case
                    when backtest.score {{ operator }} thresholds.threshold and {{ outcome }} backtest.outcome
                        then backtest.weight
                    else 0
                end
            ) as bigint) as {{ name }},
        {% endfor %}
        cast(sum(
            case when backtest.score >= thresholds.threshold then backtest.cost_if_flagged else backtest.cost_if_unflagged end
        ) as double) as cost
    from {{ ref('regulars', 'int_backtest_costs') }} as backtest
    cross join thresholds
    group by backtest.task, thresholds.threshold
)

select
    *,
    {{ regulars.select_confusion_rates() }}
from counts
