{{ regulars.configure_model('subscriptions') }}

with example_keys as (
    select * from {{ ref('regulars', 'int_example_keys') }}
),

-- `ended_on` is not a feature: a future end date would leak the cancellation.
history as (
    select
        example_keys.cutoff_date,
        subscriptions.*,
        coalesce(subscriptions.ended_on > example_keys.cutoff_date, true) as is_active,
        min(subscriptions.started_on) over (
            partition by example_keys.customer_id, example_keys.cutoff_date, subscriptions.spell_number
        ) as spell_started_on
    from example_keys
    inner join {{ ref('regulars', 'int_subscription_periods') }} as subscriptions
        on example_keys.customer_id = subscriptions.customer_id and example_keys.cutoff_date >= subscriptions.started_on
),

latest as (
    select
        *,
        sum(case when is_active then monthly_amount end) over example as monthly_total,
        sum(case when is_plan_change then 1 else 0 end) over example as plan_changes
    from history
    window example as (partition by customer_id, cutoff_date)
    qualify row_number() over (partition by customer_id, cutoff_date order by is_active desc, row_key desc) = 1
),

cutoffs as (
    select distinct cutoff_date from example_keys
),

spell_counts as (
    select
        started_on,
        ended_on,
        count(*) as spells
    from {{ ref('regulars', 'subscription_spells') }}
    group by started_on, ended_on
),

seasons as (
    select
        cutoffs.cutoff_date,
        sum(case when spell_counts.ended_on <= cutoffs.cutoff_date - 365 + least({{ var('regulars_churn_days') }}, 365)
            then spell_counts.spells else 0 end)
        / sum(spell_counts.spells) as cancelled_share
    from cutoffs
    inner join spell_counts
        on
            spell_counts.started_on <= cutoffs.cutoff_date - 365
            and coalesce(spell_counts.ended_on > cutoffs.cutoff_date - 365, true)
    group by cutoffs.cutoff_date
    having sum(spell_counts.spells) >= 100
)

select
    latest.customer_id,
    latest.cutoff_date,
    case
        when latest.is_active
            then {{ regulars.count_days('latest.cutoff_date',
                regulars.get_next_renewal('latest.started_on', 'latest.billing_months', 'latest.cutoff_date')) }}
    end as renewal__days_until,
    latest.billing_months as renewal__billing_months,
    case when latest.is_active then {{ regulars.count_completed_months('latest.spell_started_on', 'latest.cutoff_date') }} end
        as subscription__months,
    cast(latest.monthly_total as double) as subscription__monthly_amount,
    cast(latest.plan_changes as int) as subscription__plan_changes,
    latest.spell_number - 1 as subscription__times_won_back,
    cast(month(latest.spell_started_on) as int) as calendar__month_of_joining,
    seasons.cancelled_share as calendar__cancelled_a_year_ago,
    {% for attribute in regulars.get_used_attributes('subscriptions') %}
        latest.{{ attribute.column_name }},
    {% endfor %}
    12 * cast(latest.monthly_total as double) as yearly_amount
from latest
left join seasons on latest.cutoff_date = seasons.cutoff_date
