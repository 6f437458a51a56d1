{{ regulars.configure_model() }}

select
    grain,
    acquisition_channel,
    cohort_start,
    periods_since_start,
    period_start,
    is_complete,
    cohort_size,
    active_customers,
    {{ regulars.divide_safely('active_customers', 'cohort_size') }} as retention_rate,
    purchases,
    cast(revenue as double) as revenue,
    {{ regulars.divide_safely('cumulative_revenue', 'cohort_size') }} as cumulative_revenue_per_customer
from {{ ref('regulars', 'int_cohort_spine') }}
