{{ regulars.configure_model() }}

with future_customers as (
    select distinct
        new_customer_value,
        future_customer_value
    from {{ ref('regulars', 'int_business_forecast') }}
)

select
    totals.buyers,
    totals.buyers_alive,
    totals.past_value,
    totals.expected_revenue,
    totals.lifetime_value,
    future_customers.new_customer_value,
    future_customers.future_customer_value,
    totals.lifetime_value + future_customers.future_customer_value as business_value
from {{ ref('regulars', 'value_by_group') }} as totals
cross join future_customers
where totals.group_name = 'all'
