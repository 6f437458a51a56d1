{{ regulars.configure_model() }}

-- The suggested learning period ends when 20% of eventual VIPs have reached the amount, and the prediction period at
-- 80%.
with periods as (
    select
        min(greatest(days_since_first_purchase + 1, 7)) filter (where share_of_eventual_vips >= 0.2) as learning_days,
        min(greatest(days_since_first_purchase + 1, 14)) filter (where share_of_eventual_vips >= 0.8) as total_days
    from {{ ref('regulars', 'vip_days_to_amount') }}
),

best_threshold as (
    select max(threshold) as threshold
    from (
        select threshold
        from {{ ref('regulars', 'int_vip_threshold_counts') }}
        where cohort_role = 'fit'
        qualify rank() over (order by f1 desc) = 1
    ) as best
)

select
    amount.vip_amount,
    {{ var('regulars_vip_learning_days') }} as learning_days,
    {{ var('regulars_vip_prediction_days') }} as prediction_days,
    periods.learning_days as suggested_learning_days,
    case
        when periods.total_days is not null then greatest(periods.total_days - periods.learning_days, 7)
    end as suggested_prediction_days,
    amount.test_cohorts_from,
    coalesce(cast({{ regulars.quote_literal(var('regulars_vip_threshold')) }} as double), best_threshold.threshold)
        as score_threshold
from {{ ref('regulars', 'int_vip_amount') }} as amount
cross join periods
cross join best_threshold
