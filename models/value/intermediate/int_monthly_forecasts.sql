{{ regulars.configure_model(materialized='view') }}

-- One row per buyer and coming month.
select
    items.customer_id,
    items.spend_per_purchase,
    items.item.period_end,
    items.item.revenue
from (
    select
        customer_id,
        spend_per_purchase,
        {{ regulars.explode_array('months') }} as item
    from {{ ref('regulars', 'int_value_forecasts') }}
) as items
