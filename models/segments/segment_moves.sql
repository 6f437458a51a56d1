{{ regulars.configure_model(materialized='view') }}

select
    method,
    customer_id,
    run_number,
    as_of as moved_as_of,
    from_segment_id,
    segment_id as to_segment_id
from {{ ref('regulars', 'segment_store').render() }}
qualify run_number > min(run_number) over (partition by method)
