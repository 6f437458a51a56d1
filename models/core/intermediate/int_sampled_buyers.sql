-- The fixed sample of buyers that fits and backtests read, which bounds their cost. Any prefix is a sample too.
select
    customer_id,
    cast(row_number() over (order by sort_key) as int) as sample_index
from (
    select
        customer_id,
        {{ regulars.get_sample_order('customer_id') }} as sort_key
    from {{ ref('regulars', 'int_buyers') }}
    order by sort_key
    limit 100000
) as sampled
