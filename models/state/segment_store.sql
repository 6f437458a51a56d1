{{ regulars.configure_model('segments') }}

-- Append-only: a row for each change of a customer's primary segment.
with members as (
    select * from {{ ref('regulars', 'int_segment_members') }}
    where is_primary
),

previous as (
    select * from {{ ref('regulars', 'int_previous_segments') }}
    where method in (select members.method from members)
),

stored_run as (
    {% if is_incremental() %}
        select max(run_number) as run_number from {{ this }}
    {% else %}
        select 0 as run_number
    {% endif %}
),

previous_run as (
    select coalesce(max(run_number), 0) as run_number from {{ ref('regulars', 'int_previous_segments') }}
)

select
    coalesce(members.method, previous.method) as method,
    coalesce(members.customer_id, previous.customer_id) as customer_id,
    cast(previous_run.run_number + 1 as int) as run_number,
    settings.as_of,
    previous.segment_id as from_segment_id,
    members.segment_id,
    1 as format_version
from members
full join previous on members.method = previous.method and members.customer_id = previous.customer_id
cross join {{ ref('regulars', 'settings') }} as settings
cross join previous_run
cross join stored_run
-- If int_previous_segments is stale, because this model was rebuilt alone, no rows are appended.
where members.segment_id is distinct from previous.segment_id and coalesce(stored_run.run_number, 0) = previous_run.run_number
