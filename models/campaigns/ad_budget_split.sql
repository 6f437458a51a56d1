{{ regulars.configure_model('events') }}

-- The budget is split in proportion to each ventile's expected buyers.
with ventiles as (
    select
        predictions.ventile,
        count(*) as customers,
        {{ regulars.sum_exactly('predictions.probability') }} as expected_buyers
    from {{ ref('regulars', 'predictions') }} as predictions
    inner join {{ ref('regulars', 'int_customers') }} as customers on predictions.customer_id = customers.customer_id
    where predictions.task = 'purchase_propensity' and customers.is_contactable
    group by predictions.ventile
),

shares as (
    select
        *,
        {{ regulars.divide_safely('expected_buyers', 'sum(cast(expected_buyers as decimal(28, 6))) over ()') }} as share_of_budget
    from ventiles
)

select
    *,
    floor(100 * cast({{ regulars.quote_literal(var('regulars_ad_budget')) }} as decimal(28, 6)) * share_of_budget)
    / cast(100 as double) as budget
from shares
