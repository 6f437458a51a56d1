{{ config(materialized='view') }}

select
    experiment,
    customer_id,
    variant,
    is_control,
    assignment_probability,
    assigned_as_of
from {{ ref('regulars', 'assignment_store').render() }}
