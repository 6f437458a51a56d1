{{ regulars.configure_model() }}

-- Purchase totals per cutoff, customer and product: for all customers at the as-of date, and for sampled buyers at past
-- cutoffs.
with cutoffs as (
    {{ regulars.select_cutoffs('recommendations') }}
),

days as (
    select
        cutoffs.cutoff_index,
        days.customer_id,
        days.sample_index,
        days.product,
        {{ regulars.count_days('days.bought_on', 'cutoffs.cutoff_date') }} as age
    from {{ ref('regulars', 'int_product_purchase_days') }} as days
    inner join cutoffs
        on days.bought_on <= cutoffs.cutoff_date and (cutoffs.cutoff_index = 0 or days.sample_index is not null)
)

select
    cutoff_index,
    customer_id,
    sample_index,
    product,
    cast(count(*) as int) as purchase_count,
    min(age) as last_age,
    max(age) as first_age,
    -- Exponential decay with a half-life of 120 days, summed as integer millionths to be independent of row order.
    cast(sum(cast(floor(1e6 * power(0.5e0, age / 120)) as bigint)) + 1 as double) / 1e6 as decayed_count
from days
group by cutoff_index, customer_id, sample_index, product
