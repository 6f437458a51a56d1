{{ regulars.configure_model() }}

with active as (
    select
        subscriptions.*,
        settings.as_of,
        min(subscriptions.started_on) over (
            partition by subscriptions.customer_id, subscriptions.spell_number, subscriptions.billing_months
        ) as cycle_started_on
    from {{ ref('regulars', 'int_subscription_periods') }} as subscriptions
    cross join {{ ref('regulars', 'settings') }} as settings
    qualify subscriptions.ended_on is null
),

billing_periods as (
    select
        *,
        cast(floor({{ regulars.count_completed_months('cycle_started_on', 'as_of') }} / billing_months) + 1 as int)
            as periods_active,
        {{ regulars.get_next_renewal('started_on', 'billing_months', 'as_of') }} as next_renewal_on
    from active
),

grade as (
    select coalesce({{ regulars.get_served('subscription_value', 'int_subscription_fits') }}, 'model') as served
),

discounted as (
    select
        billing_periods.*,
        curves.constant_derl,
        -- The sBG model's heterogeneity is not identifiable from a single renewal.
        case when grade.served = 'model' and curves.most_renewals > 1 then curves.derl else curves.constant_derl end as derl,
        -- Discounting starts at the end of the as-of date, so a renewal on the next day is not discounted.
        cast(billing_periods.amount as double) * power(
            1 + cast({{ var('regulars_discount_rate') }} as double),
            -({{ regulars.count_days('billing_periods.as_of', 'billing_periods.next_renewal_on') }} - 1) / cast(365.25 as double)
        ) as present_amount
    from billing_periods
    cross join grade
    left join {{ ref('regulars', 'int_renewal_curves') }} as curves
        on billing_periods.billing_months = curves.billing_months and billing_periods.periods_active = curves.renewal
)

select
    customer_id,
    cast(row_number() over (partition by customer_id order by row_key) as int) as subscription_number,
    subscription_id,
    plan,
    billing_months,
    cast(amount as double) as amount,
    next_renewal_on,
    periods_active,
    round(derl, 8) as derl,
    round(derl * present_amount, 6) as residual_value,
    round(constant_derl * present_amount, 6) as value_at_constant_retention
from discounted
