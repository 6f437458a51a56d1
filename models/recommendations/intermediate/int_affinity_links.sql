{{ regulars.configure_model(
    post_hook="{{ regulars.create_product_affinity(this, ref('regulars', 'int_product_histories')) }}",
) }}
-- depends_on: {{ ref('regulars', 'int_product_histories') }}

-- For product_affinity(): the weight of a purchase of `product` in the score of `product_id`. It is their Jaccard
-- index, or the repeat rate where they are the same product.
with links as (
    select
        product,
        other_product,
        jaccard as strength
    from {{ ref('regulars', 'int_product_similarities') }}
    where cutoff_index = 0 and basis = 'customers'

    union all

    select
        product,
        product as other_product,
        first_repeat_rate as strength
    from {{ ref('regulars', 'int_product_repeats') }}
    where cutoff_index = 0
)

select
    links.product,
    catalogue.product_id,
    links.strength
from links
inner join {{ ref('regulars', 'int_product_index') }} as catalogue on links.other_product = catalogue.product
