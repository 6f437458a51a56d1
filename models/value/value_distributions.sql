{{ regulars.configure_model() }}

select
    curve as quantity,
    x as share_of_customers,
    value
from {{ ref('regulars', 'int_value_curves') }}
where curve in ('purchases_per_year', 'dropout_per_purchase')
