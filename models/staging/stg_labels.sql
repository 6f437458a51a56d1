with labels as (
    {{ regulars.read_input('labels') }}
)

select
    task,
    customer_id,
    outcome,
    labelled_as_of,
    parse_error,
    exclusion_reason,
    row_count
from labels
