with scores as (
    select * from {{ ref('regulars', 'int_backtest_scores') }}
)

{{ regulars.select_score_counts('scores', ['task', 'method']) }}
