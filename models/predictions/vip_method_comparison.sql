{{ regulars.configure_model('vip') }}

-- ROC AUC of the three VIP scoring methods on the test cohorts.
with test_rows as (
    select
        backtest.outcome,
        backtest.weight,
        backtest.probability,
        scorecard.vip_score,
        outcomes.spend
    from {{ ref('regulars', 'backtest_predictions') }} as backtest
    inner join {{ ref('regulars', 'prediction_tasks') }} as tasks on backtest.task = tasks.task
    inner join {{ ref('regulars', 'int_vip_outcomes') }} as outcomes on backtest.customer_id = outcomes.customer_id
    left join {{ ref('regulars', 'int_vip_scorecard') }} as scorecard on backtest.customer_id = scorecard.customer_id
    where tasks.kind = 'vip' and outcomes.cohort_role = 'test'
),

scores as (
    {% for method, column in [('model', 'probability'), ('scorecard', 'vip_score'), ('early spend', 'spend')] %}
        select
            '{{ method }}' as method,
            {{ column }} as score,
            outcome,
            weight
        from test_rows
        where {{ column }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

score_counts as (
    {{ regulars.select_score_counts('scores', ['method']) }}
)

select
    method,
    cast(sum(positives + negatives) as bigint) as customers,
    cast(sum(positives) as bigint) as vips,
    {{ regulars.compute_roc_auc() }} as roc_auc
from score_counts
group by method
