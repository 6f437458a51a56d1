{{ regulars.configure_model(materialized='view') }}

-- Days from the cutoff to the next order, for customers who placed one. Grading requires at least 30 rows.
select
    'next_order' as task,
    actual,
    prediction,
    baseline_prediction
from ({{ regulars.select_report_items('int_value_fits', 'next_orders') }}) as backtest
qualify count(*) over () >= 30
