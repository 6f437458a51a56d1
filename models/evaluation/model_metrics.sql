with score_counts as (
    select
        *,
        least(greatest(score, 1e-6), 1 - 1e-6) as clipped_score
    from {{ ref('regulars', 'int_backtest_score_counts') }}
)

select
    task,
    method,
    cast(sum(positives + negatives) as bigint) as examples,
    sum(positives) / sum(positives + negatives) as base_rate,
    {{ regulars.compute_roc_auc() }} as roc_auc,
    round({{ regulars.divide_safely(
        'sum(positives * (positives_above + positives) / (positives_above + positives + negatives_above + negatives))',
        'sum(positives)'
    ) }}, 10) as pr_auc,
    {{ regulars.compute_brier_score() }} as brier,
    round(-sum(positives * ln(clipped_score) + negatives * ln(1 - clipped_score)) / sum(positives + negatives), 10) as log_loss
from score_counts
group by task, method
