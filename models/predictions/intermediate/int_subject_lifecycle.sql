with settings as (
    select * from {{ ref('regulars', 'settings') }}
),

purchase_days as (
    select * from {{ ref('regulars', 'int_subject_days') }}
    where purchases > 0
),

subjects as (
    select
        subject_level,
        subject_id,
        min(active_on) as first_purchase_on,
        max(active_on) as last_purchase_on,
        count(gap_days) as gap_count,
        coalesce(sum(gap_days), 0) as gap_total,
        max_by(gap_days, active_on) as last_gap
    from purchase_days
    group by subject_level, subject_id
),

population_gaps as (
    select
        subject_level,
        coalesce(median(gap_total / nullif(gap_count, 0)), 30) as gap_days
    from subjects
    group by subject_level
),

gap_estimates as (
    select
        subjects.*,
        {{ regulars.count_days('subjects.last_purchase_on', 'settings.as_of') }} as recency_days,
        {{ regulars.count_days('subjects.first_purchase_on', 'settings.as_of') }} as tenure_days,
        population_gaps.gap_days as prior_gap,
        {{ regulars.estimate_usual_gap('subjects.gap_total', 'subjects.gap_count', 'population_gaps.gap_days') }}
            as usual_gap_days,
        {{ regulars.estimate_usual_gap(
            'subjects.gap_total -  subjects.last_gap', 'nullif(subjects.gap_count, 0) - 1', 'population_gaps.gap_days'
        ) }} as earlier_gap_days
    from subjects
    inner join population_gaps on subjects.subject_level = population_gaps.subject_level
    cross join settings
)

select
    subject_level,
    subject_id,
    case
        when recency_days > greatest(4 * usual_gap_days, 28) then 'lapsed'
        when recency_days > greatest(2 * usual_gap_days, 14) then 'lapsing'
        when last_gap > greatest(4 * earlier_gap_days, 28) then 'won back'
        when gap_count = 0 or tenure_days <= prior_gap then 'new'
        else 'active'
    end as lifecycle_stage,
    recency_days,
    usual_gap_days
from gap_estimates
