{{ regulars.configure_model() }}

{% set learning_days = var('regulars_vip_learning_days') %}
{% set total_days = '(' ~ learning_days ~ ' + ' ~ var('regulars_vip_prediction_days') ~ ')' %}

-- Each buyer's totals over the learning period and over both periods. The day of the first purchase is day 0.
with early_days as (
    select
        buyers.customer_id,
        buyers.first_purchase_on,
        buyers.tenure_days,
        customer_days.purchases,
        customer_days.revenue,
        customer_days.revenue + customer_days.refunded as gross_revenue,
        {{ regulars.count_days('buyers.first_purchase_on', 'customer_days.active_on') }} as day_number
    from {{ ref('regulars', 'int_buyers') }} as buyers
    inner join {{ ref('regulars', 'customer_days') }} as customer_days on buyers.customer_id = customer_days.customer_id
    where
        customer_days.active_on >= buyers.first_purchase_on
        and customer_days.active_on < buyers.first_purchase_on + {{ total_days }}
)

select
    customer_id,
    first_purchase_on,
    tenure_days + 1 < {{ learning_days }} as is_learning,
    tenure_days + 1 >= {{ total_days }} as is_decided,
    cast(sum(revenue) as double) as window_spend,
    cast(sum(revenue) filter (where day_number < {{ learning_days }}) as double) as spend,
    cast(sum(purchases) filter (where day_number < {{ learning_days }}) as double) as orders,
    cast(count(*) filter (where day_number < {{ learning_days }} and purchases > 0) as double) as active_days,
    -- The share of the learning period's purchases, by value, that fell in its second half.
    coalesce(round({{ regulars.divide_safely(
        'sum(gross_revenue) filter (where 2 * day_number >= ' ~ learning_days ~ ' and day_number < ' ~ learning_days ~ ')',
        'sum(gross_revenue) filter (where day_number < ' ~ learning_days ~ ')'
    ) }}, 4), 0) as trend
from early_days
group by customer_id, first_purchase_on, tenure_days
