{{ regulars.configure_model() }}

select
    occurred_on,
    event_name,
    role,
    count(*) as events
from {{ ref('regulars', 'int_session_events') }}
where not is_further_item
group by occurred_on, event_name, role
