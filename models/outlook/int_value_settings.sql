{{ regulars.configure_model('value') }}

select
    as_of,
    {{ regulars.count_days('history_from', 'as_of') }} + 1 as history_days,
    requested_days as horizon_days,
    window_days,
    {{ var('regulars_churn_days') }} + {{ var('regulars_churn_lead_days') }} as churn_days,
    {{ var('regulars_churn_lead_days') }} as lead_days,
    cast({{ var('regulars_lifetime_years') }} as double) as lifetime_years,
    cast({{ var('regulars_discount_rate') }} as double) as discount_rate
from {{ ref('regulars', 'int_tasks') }}
-- No row where every order line is a refund.
where kind = 'value' and exists (select 1 from {{ ref('regulars', 'int_buyers') }})
