{{ regulars.configure_model() }}

select
    review_id,
    aspect,
    sentiment
from {{ ref('regulars', 'int_served_passages') }}
where aspect is not null and sentiment is not null
