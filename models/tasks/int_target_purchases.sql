select
    targets.task,
    customer_products.customer_id,
    min(customer_products.first_bought_on) as first_bought_on
from {{ ref('regulars', 'int_customer_products') }} as customer_products
inner join {{ ref('regulars', 'int_task_targets') }} as targets on customer_products.product_id = targets.product_id
group by targets.task, customer_products.customer_id
