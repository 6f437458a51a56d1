{{ regulars.configure_model() }}

-- One `item_number` per cutoff, basis and product, so that one self-join covers every matrix. Products in a single
-- group cannot reach `min_shared_count` and are dropped.
select
    cutoff_index,
    basis,
    product,
    cast(count(*) as int) as item_size,
    cast(row_number() over (order by count(*) asc, product desc, cutoff_index asc, basis asc) as int) as item_number
from {{ ref('regulars', 'int_similarity_members') }}
group by cutoff_index, basis, product
having count(*) > 1
