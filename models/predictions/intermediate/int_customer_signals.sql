-- The strongest signal among the products that each scored customer has bought.
select
    baskets.task,
    baskets.customer_id,
    signals.product_id,
    signals.product_name,
    baskets.first_bought_on + cast(floor(signals.median_days_ahead) as int) as expected_event_on
from {{ ref('regulars', 'int_example_baskets') }} as baskets
inner join {{ ref('regulars', 'product_signals') }} as signals
    on baskets.task = signals.task and baskets.product_id = signals.product_id
where baskets.outcome is null
qualify row_number() over (partition by baskets.task, baskets.customer_id order by signals.rank) = 1
