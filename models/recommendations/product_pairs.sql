{{ regulars.configure_model() }}

with products as (
    select * from {{ ref('regulars', 'int_product_popularity_index') }}
),

population as (
    select cast(max(group_number) as double) as customer_count
    from {{ ref('regulars', 'int_purchase_matrix') }}
)

select
    this.product_id,
    other.product_id as other_product_id,
    cast(row_number() over (
        partition by neighbours.item_number
        order by neighbours.jaccard desc, neighbours.other_item_number desc
    ) as int) as rank,
    neighbours.shared_count as shared_customers,
    this.buyer_count as product_customers,
    other.buyer_count as other_product_customers,
    neighbours.jaccard,
    neighbours.shared_count * population.customer_count / this.buyer_count / other.buyer_count as lift
from {{ ref('regulars', 'int_product_neighbours') }} as neighbours
inner join products as this on neighbours.item_number = this.product_number
inner join products as other on neighbours.other_item_number = other.product_number
cross join population
