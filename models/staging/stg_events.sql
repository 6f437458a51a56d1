with events as (
    {{ regulars.read_input('events') }}
)

select
    customer_id,
    anonymous_id,
    session_id,
    occurred_at,
    event_name,
    product_id,
    {{ regulars.select_attribute_columns('events') }}
    attribute_parse_error,
    parse_error,
    exclusion_reason,
    row_count
from events
