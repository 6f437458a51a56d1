{{ regulars.configure_model() }}

-- Each customer has one channel, so sums over channels count each customer once.
select
    grain,
    cohort_start,
    periods_since_start,
    period_start,
    is_complete,
    cast(sum(cohort_size) as bigint) as cohort_size,
    cast(sum(active_customers) as bigint) as active_customers,
    {{ regulars.divide_safely('sum(active_customers)', 'sum(cohort_size)') }} as retention_rate,
    cast(sum(purchases) as bigint) as purchases,
    cast(sum(revenue) as double) as revenue,
    {{ regulars.divide_safely('sum(cumulative_revenue)', 'sum(cohort_size)') }} as cumulative_revenue_per_customer
from {{ ref('regulars', 'int_cohort_spine') }}
group by grain, cohort_start, periods_since_start, period_start, is_complete
