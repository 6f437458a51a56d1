{% set max_rows = var('regulars_training_rows') %}

-- Every row to score, and a sample of about regulars_training_rows training rows. The latest cutoff, which is the test
-- set, gets at least a third of the sample. The minority class is oversampled up to a tenth of the sample, and `weight`
-- on the majority class restores the class proportions.
with examples as (
    select
        examples.*,
        -- Days of history before the cutoff, capped at 730, beyond which the features barely change.
        least(coalesce({{ regulars.count_days('tasks.history_from', 'cutoffs.cutoff_date') }}, 730), 730)
            as history_days,
        tasks.subject_level
    from {{ ref('regulars', 'int_task_examples') }} as examples
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on examples.task = tasks.task
    left join {{ ref('regulars', 'int_example_cutoffs') }} as cutoffs
        on examples.task = cutoffs.task and examples.cutoff_date = cutoffs.cutoff_date and cutoffs.is_matured
    left join {{ ref('regulars', 'int_dominant_buyers') }} as dominant
        on examples.task = 'churn' and examples.outcome is not null and examples.customer_id = dominant.customer_id
    where coalesce(cutoffs.is_for_training, true) and dominant.customer_id is null
),

cutoff_counts as (
    select
        task,
        cutoff_date,
        cutoff_date = max(cutoff_date) over (partition by task) as is_latest,
        count(*) as row_count,
        count(*) filter (where outcome) as positives
    from examples
    where outcome is not null
    group by task, cutoff_date
),

strata as (
    select
        task,
        is_latest,
        cast(sum(row_count) as double) as row_count,
        cast(sum(sum(row_count)) over (partition by task) - sum(row_count) as double) as other_row_count,
        2 * sum(positives) < sum(row_count) as minority_outcome,
        cast(greatest(least(sum(positives), sum(row_count) - sum(positives)), 1) as double) as minority_count
    from cutoff_counts
    group by task, is_latest
),

shares as (
    select
        *,
        least(
            1, greatest({{ max_rows }} - other_row_count, {{ max_rows }} * case when is_latest then 1 else 2 end / 3) / row_count
        ) as share
    from strata
),

sampling_rates as (
    select
        cutoff_counts.task,
        cutoff_counts.cutoff_date,
        shares.share,
        shares.minority_outcome,
        cast(greatest(floor(least(1 / shares.share, shares.row_count / shares.minority_count / 10)), 1) as int)
            as oversampling_factor
    from cutoff_counts
    inner join shares on cutoff_counts.task = shares.task and cutoff_counts.is_latest = shares.is_latest
)

select
    examples.*,
    case when examples.outcome <> sampling_rates.minority_outcome then sampling_rates.oversampling_factor else 1 end as weight
from examples
left join sampling_rates on examples.task = sampling_rates.task and examples.cutoff_date = sampling_rates.cutoff_date
where
    case
        when examples.outcome is null then true
        else {{ regulars.is_sampled(
            "examples.customer_id || cast(examples.cutoff_date as string)",
            '(sampling_rates.share * case when examples.outcome = sampling_rates.minority_outcome'
                ~ ' then sampling_rates.oversampling_factor else 1 end)'
        ) }}
    end
