{{ config(materialized='view') }}

select
    coalesce(events.customer_id, links.customer_id, events.anonymous_id) as customer_id,
    -- Before `linked_on`, this anonymous event could not have been attributed to the customer.
    case when events.customer_id is null and cast(events.occurred_at as date) < links.linked_on then links.linked_on end
        as linked_on,
    events.anonymous_id,
    events.session_id,
    cast(events.occurred_at as date) as occurred_on,
    {{ regulars.to_epoch_seconds('events.occurred_at') }} as occurred_second,
    lower(events.event_name) as event_name,
    {{ regulars.select_attribute_columns('events', 'events') }}
    events.product_id,
    events.exclusion_reason is not null as is_further_item
from {{ ref('regulars', 'stg_events') }} as events
cross join {{ ref('regulars', 'settings') }} as settings
left join {{ ref('regulars', 'int_visitor_links') }} as links on events.anonymous_id = links.anonymous_id
where coalesce(events.exclusion_reason, 'further_item') = 'further_item' and cast(events.occurred_at as date) <= settings.as_of
