{{ regulars.configure_model() }}

with steps as (
    select {{ regulars.generate_integers(0, 20) }} as step
),

counts as (
    select
        outcomes.cohort_role,
        cast(steps.step as double) / 2 as threshold,
        count(*) filter (where 2 * scorecard.vip_score >= steps.step and outcomes.is_vip) as true_positives,
        count(*) filter (where 2 * scorecard.vip_score >= steps.step and not outcomes.is_vip) as false_positives,
        count(*) filter (where 2 * scorecard.vip_score < steps.step and outcomes.is_vip) as false_negatives,
        count(*) filter (where 2 * scorecard.vip_score < steps.step and not outcomes.is_vip) as true_negatives
    from {{ ref('regulars', 'int_vip_outcomes') }} as outcomes
    inner join {{ ref('regulars', 'int_vip_scorecard') }} as scorecard on outcomes.customer_id = scorecard.customer_id
    cross join steps
    where outcomes.cohort_role is not null
    group by outcomes.cohort_role, steps.step
)

select
    *,
    {{ regulars.select_confusion_rates() }}
from counts
