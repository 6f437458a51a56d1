with campaign_contacts as (
    {{ regulars.read_input('campaign_contacts') }}
)

select
    campaign_id,
    customer_id,
    variant,
    is_control,
    converted,
    sent_at,
    revenue,
    cost,
    audience,
    assignment_probability,
    {{ regulars.select_attribute_columns('campaign_contacts') }}
    attribute_parse_error,
    parse_error,
    exclusion_reason,
    row_count
from campaign_contacts
