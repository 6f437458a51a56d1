{{ regulars.configure_model() }}

-- The passages to score: each whole review, and per aspect the clauses that mention it.
with reviews as (
    select * from {{ ref('regulars', 'int_reviews') }}
),

clauses as (
    select
        review_id,
        {{ regulars.explode_array(regulars.split_text('review_text',
            '[.!?;\n]+|(?i)[ ,]+(?:but|however|although|though|and the)[ ,]+')) }} as clause
    from reviews
),

keywords as (
    select
        aspect,
        ' ' || lower(trim(keyword)) || ' ' as keyword
    from {{ regulars.get_lookup_table('review_aspects') }}
),

normalised_clauses as (
    select
        review_id,
        trim(clause) as clause,
        ' ' || translate(lower(clause), ',:()"/', '      ') || ' ' as words
    from clauses
),

mentions as (
    select distinct
        normalised_clauses.review_id,
        keywords.aspect,
        normalised_clauses.clause
    from normalised_clauses
    inner join keywords on instr(normalised_clauses.words, keywords.keyword) > 0
)

select
    review_id,
    cast(null as string) as aspect,
    true as is_whole,
    review_text as passage,
    rating
from reviews

union all

select
    review_id,
    aspect,
    false as is_whole,
    {{ regulars.join_sorted('clause', '. ') }} as passage,
    null as rating
from mentions
group by review_id, aspect
