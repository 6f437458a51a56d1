{{ regulars.configure_model() }}

{{ regulars.select_finding(
    'order_lines', 'thin_value', 'warning', 'null', "'Customer value is not graded. ' || thin_reason",
    'Supply a longer history.'
) }}
from {{ ref('regulars', 'int_value_fits') }}
where is_champion and thin_reason is not null

union all

{{ regulars.select_finding(
    'order_lines', 'thin_value', 'warning', 'null',
    "'Customer value looks ' || horizon_days || ' days ahead from a thin history of ' || history_days
        || ' days, and was tested over ' || window_days || ' only.'",
    'Supply a longer history, or shorten regulars_value_days.'
) }}
from {{ ref('regulars', 'int_value_settings') }}
where history_days < horizon_days

union all

{{ regulars.select_finding(
    'order_lines', 'unknown_seasons', 'warning', 'null',
    "'With under a year of history, forecasts cannot follow the seasons. The intervals of revenue_forecast allow for that.'",
    'Supply a longer history.'
) }}
from {{ ref('regulars', 'int_value_fits') }}
where is_champion and not has_seasons

union all

{{ regulars.select_finding(
    'order_lines', 'dominant_account', 'warning', 'null',
    "'Customer ' || customer_id || ' has ' || cast(round(100 * sales_share) as int)
        || '% of all sales. It is forecast like any other, but has no influence on the other forecasts.'",
    'If several people share this id, blank it in regulars_order_lines.', revenue='sales'
) }}
from {{ ref('regulars', 'int_dominant_buyers') }}

union all

{{ regulars.select_finding(
    'marketing_spend', 'spend_without_customers', 'warning', 'null',
    "'No customer was won through ' || acquisition_channel || ' while money was spent on it.'",
    'Check that the channel is spelt as in regulars_customers.'
) }}
from {{ ref('regulars', 'channel_returns') }}
where customers_won = 0
