with reviews as (
    {{ regulars.read_input('reviews') }}
)

select
    review_id,
    customer_id,
    product_id,
    written_at,
    rating,
    review_text,
    parse_error,
    exclusion_reason,
    row_count
from reviews
