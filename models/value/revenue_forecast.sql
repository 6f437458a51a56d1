{{ regulars.configure_model() }}

select
    source,
    period_start,
    period_end,
    expected_revenue,
    revenue_low,
    revenue_high
from {{ ref('regulars', 'int_business_forecast') }}
