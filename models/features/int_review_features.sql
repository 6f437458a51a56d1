{{ regulars.configure_model('reviews') }}

-- `polarity` comes from the lexicon or the pretrained model. The learned score is excluded, because it is fitted on
-- ratings after the cutoff.
with history as (
    select
        example_keys.customer_id,
        example_keys.cutoff_date,
        {{ regulars.count_days('reviews.written_on', 'example_keys.cutoff_date') }} as age,
        min({{ regulars.count_days('reviews.written_on', 'example_keys.cutoff_date') }}) over (
            partition by example_keys.customer_id, example_keys.cutoff_date
        ) as latest_age,
        reviews.rating,
        scores.prior as polarity
    from {{ ref('regulars', 'int_example_keys') }} as example_keys
    inner join {{ ref('regulars', 'int_reviews') }} as reviews
        on example_keys.customer_id = reviews.customer_id and example_keys.cutoff_date >= reviews.written_on
    inner join {{ ref('regulars', 'int_passage_scores') }} as scores
        on reviews.review_id = scores.review_id and scores.aspect is null
)

select
    customer_id,
    cutoff_date,
    cast(count(*) as int) as reviews__count,
    min(age) as reviews__days_since,
    min(rating) filter (where age = latest_age) as reviews__last_rating,
    min(polarity) filter (where age = latest_age) as reviews__last_tone,
    {{ regulars.divide_safely(regulars.sum_exactly('polarity'), 'count(polarity)') }} as reviews__mean_tone
from history
group by customer_id, cutoff_date
