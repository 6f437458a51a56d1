{{ regulars.configure_model() }}

with catalogue as (
    select * from {{ ref('regulars', 'int_product_index') }}
)

select
    scores.customer_id,
    scores.list_name,
    scores.rank,
    catalogue.product_id,
    scores.score,
    case
        when scores.purchase_count = 1
            then 'Bought once, ' || {{ regulars.format_count('scores.last_age', 'day') }} || ' ago' || coalesce(
                '; those who rebuy it do so after about ' || {{ regulars.format_count('round(snapshots.gap_days)', 'day') }}, ''
            )
        when scores.purchase_count > 1
            then 'Bought ' || scores.purchase_count || ' times, about every '
                || {{ regulars.format_count('round((scores.first_age - scores.last_age) / (scores.purchase_count - 1))', 'day') }}
                || '; last ' || {{ regulars.format_count('scores.last_age', 'day') }} || ' ago'
        when scores.method = 'item-based' then 'Buyers of ' || cited.product_name || ' also buy this'
        when scores.method = 'bought together' then 'Often bought together with ' || cited.product_name
        when scores.method = 'similar customers' then 'Bought by customers with similar purchases'
        when scores.method = 'EASE' then 'Fits the mix of products that they buy'
        when scores.method = 'category' and not catalogue.is_sensitive
            then case when snapshots.sales = 0 then 'New in ' else 'Popular in ' end || catalogue.category
                || ', a category that they buy'
        when scores.method = 'customer attributes' then 'Popular with customers like them'
        when snapshots.sales = 0 then 'New to the range'
        else 'Popular lately'
    end as reason
from {{ ref('regulars', 'int_recommendation_scores') }} as scores
inner join catalogue on scores.product = catalogue.product
inner join {{ ref('regulars', 'int_product_snapshots') }} as snapshots on scores.product = snapshots.product
left join catalogue as cited on scores.cited_product = cited.product
where scores.list_name <> 'audience' and snapshots.cutoff_index = 0
