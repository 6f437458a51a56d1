{{ regulars.configure_model() }}

select
    valued_on,
    buyers,
    buyers_alive,
    lifetime_value
from ({{ regulars.select_report_items('int_value_fits', 'trend') }}) as trend

union all

select
    settings.as_of as valued_on,
    totals.buyers,
    totals.buyers_alive,
    totals.lifetime_value
from {{ ref('regulars', 'base_value') }} as totals
cross join {{ ref('regulars', 'settings') }} as settings
