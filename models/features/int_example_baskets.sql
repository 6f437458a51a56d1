-- For upsell and life-event tasks: each example's 200 products with the latest `first_bought_on` up to the cutoff.
with examples as (
    select
        examples.task,
        examples.customer_id,
        examples.cutoff_date,
        examples.outcome,
        examples.weight
    from {{ ref('regulars', 'int_sampled_examples') }} as examples
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on examples.task = tasks.task
    where tasks.kind in ('upsell', 'life_event')
)

select
    examples.*,
    customer_products.product_id,
    customer_products.first_bought_on
from examples
inner join {{ ref('regulars', 'int_customer_products') }} as customer_products
    on examples.customer_id = customer_products.customer_id and examples.cutoff_date >= customer_products.first_bought_on
inner join {{ ref('regulars', 'int_products') }} as products on customer_products.product_id = products.product_id
where not products.is_sensitive
qualify row_number() over (
    partition by examples.task, examples.customer_id, examples.cutoff_date
    order by customer_products.first_bought_on desc, customer_products.product_id asc
) <= 200
