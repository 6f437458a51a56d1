{{ regulars.configure_model() }}

select
    billing_months,
    count(*) as subscriptions,
    {{ regulars.sum_exactly('amount / billing_months') }} as monthly_recurring_revenue,
    {{ regulars.sum_exactly('derl') }} as residual_periods,
    {{ regulars.sum_exactly('residual_value') }} as residual_value,
    {{ regulars.sum_exactly('value_at_constant_retention') }} as value_at_constant_retention
from {{ ref('regulars', 'subscription_value') }}
group by billing_months
