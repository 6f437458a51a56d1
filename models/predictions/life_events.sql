with median_delays as (
    select
        examples.task,
        cast(floor(median({{ regulars.count_days('examples.cutoff_date', 'targets.first_bought_on') }})) as int) as days
    from {{ ref('regulars', 'int_sampled_examples') }} as examples
    inner join {{ ref('regulars', 'int_target_purchases') }} as targets
        on examples.task = targets.task and examples.customer_id = targets.customer_id
    where examples.outcome
    group by examples.task
)

select
    predictions.task,
    predictions.customer_id,
    predictions.probability,
    -- The date that the signal product implies, else the task's median delay, clipped to the outcome window.
    least(
        greatest(
            coalesce(signals.expected_event_on, predictions.cutoff_date + median_delays.days),
            predictions.cutoff_date + (tasks.lead_days + 1)
        ),
        predictions.cutoff_date + tasks.outcome_days
    ) as expected_on,
    signals.product_id as signal_product_id,
    tasks.is_sensitive
from {{ ref('regulars', 'int_subject_predictions') }} as predictions
inner join {{ ref('regulars', 'prediction_tasks') }} as tasks on predictions.task = tasks.task
left join median_delays on predictions.task = median_delays.task
left join {{ ref('regulars', 'int_customer_signals') }} as signals
    on predictions.task = signals.task and predictions.customer_id = signals.customer_id
where tasks.kind = 'life_event'
