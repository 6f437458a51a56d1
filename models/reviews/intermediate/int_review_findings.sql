{{ regulars.configure_model() }}

{{ regulars.select_finding('reviews', 'no_sentiment', 'info', 'count(*)', "'Reviews without a sentiment. ' || reason") }}
from {{ ref('regulars', 'review_sentiment') }}
where reason is not null
group by reason

union all

{{ regulars.select_finding('reviews', 'thin_ratings', 'info', 'null', 'thin_reason') }}
from {{ ref('regulars', 'int_sentiment_fits') }}
where is_champion and thin_reason is not null
