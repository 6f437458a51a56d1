{{ regulars.configure_model() }}

select
    period_end,
    {{ regulars.sum_exactly('revenue') }} as revenue,
    {{ regulars.sum_exactly('revenue * spend_per_purchase') }} as weighted_spend,
    coalesce({{ regulars.get_served('revenue_forecast', 'int_revenue_backtest') }} = 'rule', true) as is_rule_served
from {{ ref('regulars', 'int_monthly_forecasts') }}
group by period_end
