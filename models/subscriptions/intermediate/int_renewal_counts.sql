{{ regulars.configure_model() }}

-- Spell counts per renewal history. `later_renewals_due` and `has_lapsed_today` are the backtest's outcome.
select
    spells.cutoff_index,
    spells.billing_months,
    spells.renewals,
    spells.has_lapsed,
    current_spells.renewals_due - spells.renewals as later_renewals_due,
    current_spells.has_lapsed as has_lapsed_today,
    count(*) as subscribers
from {{ ref('regulars', 'int_renewal_spells') }} as spells
inner join {{ ref('regulars', 'int_renewal_spells') }} as current_spells
    on
        spells.customer_id = current_spells.customer_id
        and spells.spell_number = current_spells.spell_number
        and current_spells.cutoff_index = 0
group by 1, 2, 3, 4, 5, 6
