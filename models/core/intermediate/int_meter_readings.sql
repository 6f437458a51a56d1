{{ config(materialized='view') }}

select
    readings.customer_id,
    cast(readings.read_at as date) as read_on,
    cast(hour(readings.read_at) as int) as read_hour,
    readings.usage
from {{ ref('regulars', 'stg_meter_readings') }} as readings
cross join {{ ref('regulars', 'settings') }} as settings
where readings.exclusion_reason is null and cast(readings.read_at as date) <= settings.as_of
