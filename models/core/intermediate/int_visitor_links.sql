-- Links each anonymous_id to the first customer_id that occurs with it.
select
    events.anonymous_id,
    events.customer_id,
    cast(events.occurred_at as date) as linked_on
from {{ ref('regulars', 'stg_events') }} as events
cross join {{ ref('regulars', 'settings') }} as settings
where
    events.exclusion_reason is null
    and events.anonymous_id is not null
    and events.customer_id is not null
    and cast(events.occurred_at as date) <= settings.as_of
qualify row_number() over (partition by events.anonymous_id order by events.occurred_at, events.customer_id) = 1
