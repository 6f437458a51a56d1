{{ regulars.configure_model() }}

-- Retention per renewal under the shifted beta-geometric (sBG) model and at a constant rate, to 100 years beyond the
-- longest tenure.
with renewals as (
    select
        *,
        {{ regulars.generate_integers(0, 'most_renewals + ceil(1200 / billing_months)') }} as renewal
    from ({{ regulars.select_report_items('int_subscription_fits', 'cycles') }}) as cycles
),

rates as (
    select
        *,
        case when renewal = 0 then 1 else (beta + renewal - 1) / (alpha + beta + renewal - 1) end as retention,
        power(1 + cast({{ var('regulars_discount_rate') }} as double), -billing_months / 12) as discount
    from renewals
),

curves as (
    select
        *,
        exp(sum(ln(retention)) over (partition by billing_months order by renewal)) as survival
    from rates
)

-- The row of renewal n holds the discounted expected residual lifetime (DERL) of a subscriber with n - 1 renewals.
select
    billing_months,
    renewal,
    most_renewals,
    retention,
    survival,
    constant_retention,
    sum(survival * power(discount, renewal)) over (partition by billing_months order by renewal desc)
    / nullif(survival / retention * power(discount, renewal), 0) as derl,
    constant_retention / (1 - constant_retention * discount) as constant_derl
from curves
