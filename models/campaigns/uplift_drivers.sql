{{ regulars.configure_model() }}

select * from {{ ref('regulars', 'int_uplift_driver_shares') }}
