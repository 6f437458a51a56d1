{{ regulars.configure_model() }}

-- One row per cutoff and customer with every scoring input, so that partitions are scored independently.
with cutoffs as (
    {{ regulars.select_cutoffs('recommendations') }}
),

histories as (
    select
        cutoff_index,
        customer_id,
        {{ regulars.collect_records(['product', 'purchase_count', 'last_age', 'first_age', 'decayed_count']) }} as history
    from {{ ref('regulars', 'int_product_histories') }}
    group by cutoff_index, customer_id
),

later_purchases as (
    select
        cutoffs.cutoff_index,
        days.customer_id,
        array_agg(distinct days.product) as bought_next
    from {{ ref('regulars', 'int_product_purchase_days') }} as days
    inner join cutoffs
        on days.bought_on > cutoffs.cutoff_date and days.bought_on <= cutoffs.cutoff_date + cutoffs.window_days
    where days.sample_index is not null
    group by cutoffs.cutoff_index, days.customer_id
),

attributes as (
    select
        row_key as customer_id,
        array_agg(column_name || '=' || level_name) as attribute_levels
    from {{ ref('regulars', 'int_attribute_levels') }}
    where input = 'customers' and level_name <> '(blank)'
    group by row_key
),

customer_cutoffs as (
    select
        0 as cutoff_index,
        customer_id
    from {{ ref('regulars', 'int_customers') }}
    union all
    select
        cutoffs.cutoff_index,
        sampled.customer_id
    from {{ ref('regulars', 'int_sampled_buyers') }} as sampled
    cross join cutoffs
    where cutoffs.cutoff_index > 0
)

select
    customer_cutoffs.cutoff_index,
    customer_cutoffs.customer_id,
    histories.history,
    histories.customer_id is not null as has_history,
    attributes.attribute_levels,
    later_purchases.bought_next,
    later_purchases.customer_id is not null as has_bought_next
from customer_cutoffs
left join histories
    on customer_cutoffs.cutoff_index = histories.cutoff_index and customer_cutoffs.customer_id = histories.customer_id
left join later_purchases
    on customer_cutoffs.cutoff_index = later_purchases.cutoff_index and customer_cutoffs.customer_id = later_purchases.customer_id
left join attributes on customer_cutoffs.customer_id = attributes.customer_id
