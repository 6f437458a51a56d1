{{ regulars.configure_model('events') }}

-- The days with a view, cart or purchase event per customer: of any product, and of each target product.
with events as (
    select * from {{ ref('regulars', 'int_session_events') }}
    where role in ('view', 'cart', 'purchase')
)

select
    'purchase_propensity' as task,
    customer_id,
    role,
    occurred_on
from events
where role <> 'view'

union

select
    products.task,
    events.customer_id,
    events.role,
    events.occurred_on
from events
inner join {{ ref('regulars', 'int_propensity_products') }} as products
    on events.product_id = products.product_id and not products.is_substitute
