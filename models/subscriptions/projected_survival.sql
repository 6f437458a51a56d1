{{ regulars.configure_model() }}

select
    billing_months,
    renewal,
    round(retention, 10) as retention,
    round(survival, 10) as survival,
    round(power(constant_retention, renewal), 10) as survival_at_constant_retention,
    renewal <= most_renewals as is_observed
from {{ ref('regulars', 'int_renewal_curves') }}
where renewal <= most_renewals + 120 / billing_months
