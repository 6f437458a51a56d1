{{ regulars.configure_model(materialized='view') }}

select * from {{ ref('regulars', 'int_lookalike_pairs') }}
