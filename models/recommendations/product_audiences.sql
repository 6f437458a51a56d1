{{ regulars.configure_model() }}

{% set audience_size = var('regulars_audience_count') %}

with candidates as (
    select
        product,
        customer_id,
        score
    from {{ ref('regulars', 'int_recommendation_scores') }}
    where list_name = 'audience'
    qualify row_number() over (partition by product order by score desc, customer_id asc) <= {{ audience_size }}
),

full_audiences as (
    select product from candidates
    group by product
    having count(*) = {{ audience_size }}
),

-- Each product belongs to three groups: its category and price band (a factor of 2 wide), its category, and all
-- products.
product_groups as (
    {% for group_key in [
        "category_number || ' at ' || coalesce(cast(floor(log2(case when price > 0 then price end)) as int), 99)",
        "cast(category_number as string)",
        "'all'",
    ] %}
        select
            product,
            is_offerable,
            {{ loop.index }} as group_level,
            {{ group_key }} as group_key
        from {{ ref('regulars', 'int_product_snapshots') }}
        where cutoff_index = 0
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The top buyers of each group by time-decayed purchase count complete the audiences that have too few scored
-- candidates.
group_purchases as (
    select
        product_groups.group_key,
        histories.customer_id,
        sum(cast(histories.decayed_count as decimal(18, 6))) as decayed_count
    from {{ ref('regulars', 'int_product_histories') }} as histories
    inner join product_groups on histories.product = product_groups.product
    where histories.cutoff_index = 0 and histories.sample_index is not null
    group by product_groups.group_key, histories.customer_id
),

top_buyers as (
    select
        group_key,
        customer_id,
        cast(row_number() over (partition by group_key order by decayed_count desc, customer_id asc) as int) as buyer_rank
    from group_purchases
    qualify buyer_rank <= {{ var('regulars_audience_count') }}
),

fallback as (
    select
        product_groups.product,
        top_buyers.customer_id,
        min(product_groups.group_level * {{ audience_size }} + top_buyers.buyer_rank) as fallback_rank
    from product_groups
    inner join top_buyers on product_groups.group_key = top_buyers.group_key
    where
        product_groups.is_offerable
        and product_groups.product not in (select full_audiences.product from full_audiences)
    group by product_groups.product, top_buyers.customer_id
),

ranked as (
    select
        coalesce(candidates.product, fallback.product) as product,
        coalesce(candidates.customer_id, fallback.customer_id) as customer_id,
        coalesce(candidates.score, 0) as score,
        case when candidates.score is null then 'category and price' else 'shortlist' end as basis,
        cast(row_number() over (
            partition by coalesce(candidates.product, fallback.product)
            order by candidates.score desc nulls last, candidates.customer_id asc, fallback.fallback_rank asc
        ) as int) as rank
    from candidates
    full join fallback on candidates.product = fallback.product and candidates.customer_id = fallback.customer_id
)

select
    catalogue.product_id,
    ranked.rank,
    ranked.customer_id,
    ranked.score,
    ranked.basis
from ranked
inner join {{ ref('regulars', 'int_product_index') }} as catalogue on ranked.product = catalogue.product
where ranked.rank <= {{ audience_size }}
