{{ regulars.configure_model(materialized='view') }}

-- A rating of 3 is neutral and is excluded from training.
select
    review_id,
    review_text,
    rating > 3 as is_positive
from {{ ref('regulars', 'int_reviews') }}
where rating <> 3 and review_text is not null
