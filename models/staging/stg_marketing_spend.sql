with marketing_spend as (
    {{ regulars.read_input('marketing_spend') }}
)

select
    acquisition_channel,
    spent_on,
    amount,
    parse_error,
    exclusion_reason,
    row_count
from marketing_spend
