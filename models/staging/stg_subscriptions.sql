with subscriptions as (
    {{ regulars.read_input('subscriptions') }}
)

select
    customer_id,
    subscription_id,
    started_at,
    ended_at,
    plan,
    amount,
    billing_months,
    {{ regulars.select_attribute_columns('subscriptions') }}
    attribute_parse_error,
    parse_error,
    exclusion_reason,
    row_count
from subscriptions
