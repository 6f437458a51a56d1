{{ regulars.configure_model() }}

{% set groups = {
    'all': "'all'", 'product': 'product_id', 'customer': 'customer_id', 'month': 'substr(cast(written_on as string), 1, 7)',
} %}

with passages as (
    {% for name, key in groups.items() %}
        select
            '{{ name }}' as group_name,
            {{ key }} as group_value,
            coalesce(aspect, 'overall') as aspect,
            sentiment,
            positive_word,
            negative_word
        from {{ ref('regulars', 'int_served_passages') }}
        where sentiment is not null and {{ key }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

words as (
    {% for polarity in ['positive', 'negative'] %}
        select
            group_name,
            group_value,
            aspect,
            '{{ polarity }}' as polarity,
            {{ polarity }}_word as word,
            count(*) as word_count
        from passages
        where {{ polarity }}_word is not null
        group by group_name, group_value, aspect, {{ polarity }}_word
        qualify row_number() over (partition by group_name, group_value, aspect order by word_count desc, word asc) <= 3
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

top_words as (
    select
        group_name,
        group_value,
        aspect,
        {{ regulars.join_sorted("case when polarity = 'positive' then word end") }} as positive_words,
        {{ regulars.join_sorted("case when polarity = 'negative' then word end") }} as negative_words
    from words
    group by group_name, group_value, aspect
),

totals as (
    select
        group_name,
        group_value,
        aspect,
        count(*) as reviews,
        {{ regulars.sum_exactly('sentiment') }} / count(*) as sentiment,
        count(*) filter (where sentiment < 0) / count(*) as negative_share
    from passages
    group by group_name, group_value, aspect
)

select
    totals.*,
    top_words.positive_words,
    top_words.negative_words
from totals
left join top_words
    on
        totals.group_name = top_words.group_name
        and totals.group_value = top_words.group_value
        and totals.aspect = top_words.aspect
