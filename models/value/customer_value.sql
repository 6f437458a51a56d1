{{ regulars.configure_model() }}

select
    forecasts.customer_id,
    forecasts.probability_alive,
    forecasts.expected_purchases,
    forecasts.expected_revenue,
    forecasts.revenue_low,
    forecasts.revenue_high,
    forecasts.lifetime_value,
    cast(buyers.revenue as double) * margins.past_margin_rate as past_value,
    margins.margin_rate,
    forecasts.value_at_risk * tasks.action_success_rate as max_retention_spend,
    forecasts.revenue_at_risk
from {{ ref('regulars', 'int_value_forecasts') }} as forecasts
inner join {{ ref('regulars', 'int_buyers') }} as buyers on forecasts.customer_id = buyers.customer_id
inner join {{ ref('regulars', 'int_customer_margins') }} as margins on forecasts.customer_id = margins.customer_id
left join {{ ref('regulars', 'prediction_tasks') }} as tasks on tasks.task = 'churn'
