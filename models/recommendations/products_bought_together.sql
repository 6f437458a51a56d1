{{ regulars.configure_model() }}

with catalogue as (
    select * from {{ ref('regulars', 'int_product_index') }}
)

select
    this.product_id,
    other.product_id as other_product_id,
    cast(row_number() over (partition by this.product_id order by pairs.jaccard desc, other.product_id asc) as int) as rank,
    pairs.shared_count as shared_baskets,
    pairs.shared_count / pairs.item_size as confidence,
    pairs.jaccard
from {{ ref('regulars', 'int_product_similarities') }} as pairs
inner join catalogue as this on pairs.product = this.product
inner join catalogue as other on pairs.other_product = other.product
where pairs.cutoff_index = 0 and pairs.basis = 'baskets'
