{{ regulars.configure_model('subscriptions') }}

with spells as (
    select
        *,
        count(*) over () as spell_count
    from {{ ref('regulars', 'subscription_spells') }}
),

active as (
    select
        cutoffs.task,
        cutoffs.cutoff_date,
        cutoffs.is_matured,
        tasks.lead_days,
        tasks.outcome_days,
        spells.customer_id,
        spells.ended_on,
        {{ regulars.count_completed_months('spells.started_on', 'cutoffs.cutoff_date') }} as tenure_months,
        min({{ regulars.get_next_renewal('periods.started_on', 'periods.billing_months', 'cutoffs.cutoff_date') }})
            as next_renewal_on
    from spells
    inner join {{ ref('regulars', 'int_subscription_periods') }} as periods
        on spells.customer_id = periods.customer_id and spells.spell_number = periods.spell_number
    inner join {{ ref('regulars', 'int_example_cutoffs') }} as cutoffs
        on periods.started_on <= cutoffs.cutoff_date and coalesce(periods.ended_on > cutoffs.cutoff_date, true)
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks
        on cutoffs.task = tasks.task and tasks.kind = 'subscription_churn'
    -- Training reads a bounded sample, so past cutoffs are computed for a sample of the subscribers only.
    where not cutoffs.is_matured or {{ regulars.is_sampled('spells.customer_id',
        '3 * ' ~ var('regulars_training_rows') ~ ' / spells.spell_count') }}
    group by all
)

select
    task,
    customer_id,
    cutoff_date,
    case when is_matured then coalesce(ended_on <= cutoff_date + outcome_days, false) end as outcome,
    cast(case when next_renewal_on <= cutoff_date + outcome_days then 1 else 0 end as double) + 1 / (tenure_months + 2)
        as baseline_score
from active
where coalesce(ended_on > cutoff_date + lead_days, true)
