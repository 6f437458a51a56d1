{{ regulars.configure_model(materialized='view') }}

-- One row per cutoff, because the errors of one forecast's months are not independent.
select
    'revenue_forecast' as task,
    {{ regulars.sum_exactly('actual_revenue') }} / count(*) as actual,
    {{ regulars.sum_exactly('expected_revenue') }} / count(*) as prediction,
    {{ regulars.sum_exactly('rule_revenue') }} / count(*) as baseline_prediction
from {{ ref('regulars', 'revenue_forecast_accuracy') }}
where source = 'total'
group by forecast_on
