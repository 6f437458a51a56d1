{{ regulars.configure_model() }}

-- One row per subscription, with its spell: a run of a customer's subscriptions with no gap above regulars_grace_days.
with ordered as (
    select
        *,
        max(coalesce(ended_on, date '9000-01-01')) over (
            partition by customer_id order by row_key rows between unbounded preceding and 1 preceding
        ) as covered_before,
        lead(started_on) over (partition by customer_id order by row_key) as next_started_on,
        lag(plan) over (partition by customer_id order by row_key) as previous_plan
    from {{ ref('regulars', 'int_subscriptions') }}
)

select
    row_key,
    customer_id,
    subscription_id,
    plan,
    {{ regulars.select_attribute_columns('subscriptions') }}
    started_on,
    ended_on,
    -- A gap within the grace period is covered by the preceding subscription.
    case
        when
            ended_on >= coalesce(covered_before, ended_on)
            and next_started_on between ended_on and ended_on + {{ var('regulars_grace_days') }}
            then next_started_on
        else ended_on
    end as covered_until,
    amount,
    billing_months,
    cast(cast(amount as double) / billing_months as decimal(24, 6)) as monthly_amount,
    coalesce(plan <> previous_plan, false) as is_plan_change,
    cast(sum(case when started_on <= covered_before + {{ var('regulars_grace_days') }} then 0 else 1 end) over (
        partition by customer_id order by row_key
    ) as int) as spell_number
from ordered
