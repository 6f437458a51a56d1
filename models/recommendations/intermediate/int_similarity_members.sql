{{ regulars.configure_model() }}

-- The non-zero cells of the matrices behind int_product_similarities. To bound the self-join, each customer is capped
-- at 100 products by `decayed_count`, and each basket (a customer's day in the last year) at 30.
with cutoffs as (
    {{ regulars.select_cutoffs('recommendations') }}
),

basket_lines as (
    select
        cast(sample_index as bigint) * 100000 + {{ regulars.count_days("date '1900-01-01'", 'bought_on') }} as group_key,
        bought_on,
        product
    from {{ ref('regulars', 'int_product_purchase_days') }}
    where sample_index is not null
),

-- The sort key is a multiplicative hash, so the cap is unbiased across products.
capped_baskets as (
    select * from basket_lines
    qualify row_number() over (partition by group_key order by (product + group_key % 99991) * 48271 % 65537, product) <= 30
)

select
    cutoff_index,
    'customers' as basis,
    cast(sample_index as bigint) as group_key,
    product
from {{ ref('regulars', 'int_product_histories') }}
where sample_index is not null
qualify row_number() over (partition by cutoff_index, sample_index order by decayed_count desc, product asc) <= 100

union all

select
    cutoffs.cutoff_index,
    'baskets' as basis,
    capped_baskets.group_key,
    capped_baskets.product
from capped_baskets
inner join cutoffs
    on capped_baskets.bought_on between cutoffs.cutoff_date - 364 and cutoffs.cutoff_date
