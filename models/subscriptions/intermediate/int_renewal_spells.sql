{{ regulars.configure_model() }}

-- One row per spell and cutoff, on the spell's latest billing cycle: its completed renewals, and whether it lapsed at
-- the next. A cancellation is dated to the renewal that it prevents.
with cycles as (
    select
        customer_id,
        spell_number,
        billing_months,
        min(started_on) as started_on,
        max(row_key) as last_row_key
    from {{ ref('regulars', 'int_subscription_periods') }}
    group by customer_id, spell_number, billing_months
    qualify row_number() over (partition by customer_id, spell_number order by last_row_key desc) = 1
),

cutoffs as (
    {{ regulars.select_cutoffs('subscription_value') }}
),

period_counts as (
    select
        cycles.customer_id,
        cycles.spell_number,
        cycles.billing_months,
        cutoffs.cutoff_index,
        cast(floor(
            {{ regulars.count_completed_months('cycles.started_on', 'cutoffs.cutoff_date') }} / cycles.billing_months
        ) as int) as renewals_due,
        cast(floor(
            {{ regulars.count_completed_months('cycles.started_on', 'greatest(spells.ended_on - 1, cycles.started_on)') }}
                / cycles.billing_months
        ) as int) as periods_before_last,
        spells.has_ended
    from cycles
    inner join {{ ref('regulars', 'subscription_spells') }} as spells
        on cycles.customer_id = spells.customer_id and cycles.spell_number = spells.spell_number
    inner join cutoffs on cycles.started_on <= cutoffs.cutoff_date
)

select
    customer_id,
    spell_number,
    billing_months,
    cutoff_index,
    case when has_ended then least(periods_before_last, renewals_due) else renewals_due end as renewals,
    renewals_due,
    has_ended and periods_before_last < renewals_due as has_lapsed
from period_counts
