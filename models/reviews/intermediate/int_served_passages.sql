{{ regulars.configure_model() }}

with grade as (
    select {{ regulars.get_served('sentiment', 'int_sentiment_fits') }} as served
)

select
    scores.review_id,
    scores.aspect,
    reviews.customer_id,
    reviews.product_id,
    reviews.written_on,
    reviews.rating,
    case
        when review_scores.reason is null then case when grade.served = 'model' then scores.learned else scores.prior end
    end as sentiment,
    review_scores.reason,
    case when review_scores.reason is null then scores.positive_word end as positive_word,
    case when review_scores.reason is null then scores.negative_word end as negative_word
from {{ ref('regulars', 'int_passage_scores') }} as scores
inner join {{ ref('regulars', 'int_passage_scores') }} as review_scores
    on scores.review_id = review_scores.review_id and review_scores.aspect is null
inner join {{ ref('regulars', 'int_reviews') }} as reviews on scores.review_id = reviews.review_id
cross join grade
