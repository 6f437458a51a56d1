{{ regulars.configure_model() }}

-- One row per cohort, channel and period up to the as-of date, with zeros for periods without purchases.
with activity as (
    select * from {{ ref('regulars', 'int_cohort_activity') }}
),

cohorts as (
    select
        activity.grain,
        activity.acquisition_channel,
        activity.cohort_number,
        activity.active_customers as cohort_size,
        {{ regulars.get_period_number('activity.grain', 'settings.as_of') }} as current_period,
        {{ regulars.get_period_number('activity.grain', 'settings.as_of + 1') }} as first_incomplete_period
    from activity
    cross join {{ ref('regulars', 'settings') }} as settings
    where activity.period_number = activity.cohort_number
),

spine as (
    select
        *,
        {{ regulars.generate_integers(0, 'least(current_period - cohort_number, ' ~ var('regulars_cohort_periods') ~ ')') }}
            as periods_since_start
    from cohorts
)

select
    spine.grain,
    spine.acquisition_channel,
    {{ regulars.get_period_start('spine.grain', 'spine.cohort_number') }} as cohort_start,
    spine.periods_since_start,
    {{ regulars.get_period_start('spine.grain', 'spine.cohort_number + spine.periods_since_start') }} as period_start,
    spine.cohort_number + spine.periods_since_start < spine.first_incomplete_period as is_complete,
    spine.cohort_size,
    coalesce(activity.active_customers, 0) as active_customers,
    coalesce(activity.purchases, 0) as purchases,
    coalesce(activity.revenue, 0) as revenue,
    sum(coalesce(activity.revenue, 0)) over (
        partition by spine.grain, spine.acquisition_channel, spine.cohort_number
        order by spine.periods_since_start
        rows unbounded preceding
    ) as cumulative_revenue
from spine
left join activity
    on
        spine.grain = activity.grain
        and spine.acquisition_channel = activity.acquisition_channel
        and spine.cohort_number = activity.cohort_number
        and spine.cohort_number + spine.periods_since_start = activity.period_number
