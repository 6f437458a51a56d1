{{ regulars.configure_model() }}

select
    review_id,
    sentiment,
    reason,
    customer_id,
    product_id,
    written_on,
    rating
from {{ ref('regulars', 'int_served_passages') }}
where aspect is null
