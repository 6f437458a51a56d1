{{ config(materialized='view') }}

select
    reviews.review_id,
    reviews.customer_id,
    reviews.product_id,
    reviews.written_at as written_on,
    reviews.rating,
    reviews.review_text
from {{ ref('regulars', 'stg_reviews') }} as reviews
cross join {{ ref('regulars', 'settings') }} as settings
where reviews.exclusion_reason is null and coalesce(reviews.written_at <= settings.as_of, true)
