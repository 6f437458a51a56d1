{{ regulars.configure_model() }}

-- Each customer's share of daily usage per hour. Hourly means are robust to missing readings and daylight-saving
-- changes. Days with zero usage are excluded.
with hours as (
    select
        customer_id,
        read_hour,
        sum(greatest(usage, 0)) as usage,
        count(*) as readings,
        sum(sum(greatest(usage, 0))) over (partition by customer_id, read_on) as day_usage
    from {{ ref('regulars', 'int_meter_readings') }}
    group by customer_id, read_on, read_hour
),

means as (
    select
        customer_id,
        read_hour,
        cast(sum(usage) as double) / sum(readings) as usage,
        coalesce(lead(read_hour) over by_hour, min(read_hour) over (partition by customer_id) + 24) as next_hour
    from hours
    where day_usage > 0
    group by customer_id, read_hour
    window by_hour as (partition by customer_id order by read_hour)
),

-- Forward-fill each mean until the next hour with a reading, for intervals longer than an hour.
filled_hours as (
    select
        customer_id,
        {{ regulars.generate_integers('read_hour', 'next_hour - 1') }} as hour_number,
        cast(usage as decimal(28, 9)) as usage,
        next_hour - read_hour as interval_hours
    from means
)

select
    {% for hour in range(24) %}
        cast(max(usage) filter (where hour_number % 24 = {{ hour }}) as double) / cast(sum(usage) as double) as hour_{{ hour }},
    {% endfor %}
    customer_id
from filled_hours
group by customer_id
having max(interval_hours) <= 6 and sum(usage) > 0
