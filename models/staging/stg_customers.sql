with customers as (
    {{ regulars.read_input('customers') }}
)

select
    customer_id,
    account_id,
    signed_up_at,
    acquisition_channel,
    is_contactable,
    {{ regulars.select_attribute_columns('customers') }}
    attribute_parse_error,
    parse_error,
    exclusion_reason,
    row_count
from customers
