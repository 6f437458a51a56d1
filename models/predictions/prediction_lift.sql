with served_scores as (
    select score_counts.*
    from {{ ref('regulars', 'int_backtest_score_counts') }} as score_counts
    inner join {{ ref('regulars', 'int_binary_grades') }} as grades
        on score_counts.task = grades.task and score_counts.method = grades.served
),

ventiles as (
    select
        task,
        {{ regulars.compute_ventile('positives_above + negatives_above', '(all_positives + all_negatives)') }} as ventile,
        sum(positives + negatives) as examples,
        sum(positives) as positives,
        sum(score * (positives + negatives)) as expected,
        max(all_positives) as all_positives,
        max(all_positives + all_negatives) as all_examples
    from served_scores
    group by 1, 2
)

select
    task,
    ventile,
    cast(examples as bigint) as examples,
    cast(positives as bigint) as positives,
    round(expected / examples, 9) as predicted_rate,
    positives / examples as actual_rate,
    {{ regulars.divide_safely('positives * all_examples', 'examples * all_positives') }} as lift,
    {{ regulars.divide_safely('sum(positives) over (partition by task order by ventile)', 'all_positives') }}
        as cumulative_recall
from ventiles
