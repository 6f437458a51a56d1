{{ regulars.configure_model() }}

select * from {{ ref('regulars', 'int_survival_forecasts') }}
