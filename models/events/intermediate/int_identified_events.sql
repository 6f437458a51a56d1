{{ regulars.configure_model(materialized='view') }}

-- One row per event and identifier of its visitor, valid from `known_from` until `known_until`. Logging in correlates
-- with purchasing, so using the customer id before `linked_on` would leak the outcome.
select
    *,
    customer_id as subject_id,
    coalesce(linked_on, occurred_on) as known_from,
    date '9000-01-01' as known_until
from {{ ref('regulars', 'int_session_events') }}

union all

select
    *,
    anonymous_id as subject_id,
    occurred_on as known_from,
    linked_on as known_until
from {{ ref('regulars', 'int_session_events') }}
where linked_on is not null
