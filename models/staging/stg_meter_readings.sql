with meter_readings as (
    {{ regulars.read_input('meter_readings') }}
)

select
    customer_id,
    read_at,
    usage,
    parse_error,
    exclusion_reason,
    row_count
from meter_readings
