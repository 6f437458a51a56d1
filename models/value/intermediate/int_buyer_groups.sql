{{ regulars.configure_model(materialized='view') }}

select
    buyers.customer_id,
    rfm.rfm_segment as segment,
    substr(cast(buyers.first_purchase_on as string), 1, 7) as cohort,
    coalesce(customers.acquisition_channel, 'unknown') as channel
from {{ ref('regulars', 'int_buyers') }} as buyers
inner join {{ ref('regulars', 'customer_rfm') }} as rfm on buyers.customer_id = rfm.customer_id
inner join {{ ref('regulars', 'int_customers') }} as customers on buyers.customer_id = customers.customer_id
