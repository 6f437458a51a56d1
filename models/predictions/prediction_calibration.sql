select
    scores.task,
    cast(least(floor(10 * scores.score), 9) as double) / 10 as probability_from,
    cast(sum(scores.positives + scores.negatives) as bigint) as examples,
    round(sum(scores.score * (scores.positives + scores.negatives)) / sum(scores.positives + scores.negatives), 9)
        as predicted_rate,
    sum(scores.positives) / sum(scores.positives + scores.negatives) as actual_rate
from {{ ref('regulars', 'int_backtest_score_counts') }} as scores
inner join {{ ref('regulars', 'int_binary_grades') }} as grades on scores.task = grades.task and scores.method = grades.served
group by 1, 2
