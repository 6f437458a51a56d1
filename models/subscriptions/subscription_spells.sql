{{ regulars.configure_model() }}

with spells as (
    select
        customer_id,
        spell_number,
        min(started_on) as started_on,
        case when count(ended_on) = count(*) then max(ended_on) end as ended_on,
        cast(count(*) as int) as subscriptions
    from {{ ref('regulars', 'int_subscription_periods') }}
    group by customer_id, spell_number
)

select
    spells.*,
    spells.ended_on is not null as has_ended,
    spells.spell_number > 1 as is_win_back,
    {{ regulars.count_completed_months('spells.started_on', 'coalesce(spells.ended_on, settings.as_of)') }} as tenure_months
from spells
cross join {{ ref('regulars', 'settings') }} as settings
