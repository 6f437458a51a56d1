{{ regulars.configure_model() }}

select
    cutoff_date as forecast_on,
    source,
    period_start,
    period_end,
    expected_revenue,
    revenue_low,
    revenue_high,
    actual_revenue,
    rule_revenue
from ({{ regulars.select_report_items('int_value_fits', 'months') }}) as months
