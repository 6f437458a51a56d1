{{ regulars.configure_model() }}

with items as (
    select * from {{ ref('regulars', 'int_similarity_items') }}
)

select
    this.cutoff_index,
    this.basis,
    this.product,
    other.product as other_product,
    neighbours.shared_count,
    this.item_size,
    neighbours.jaccard
from {{ ref('regulars', 'int_similarity_neighbours') }} as neighbours
inner join items as this on neighbours.item_number = this.item_number
inner join items as other on neighbours.other_item_number = other.item_number
