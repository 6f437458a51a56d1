{{ regulars.configure_model() }}

with centroids as (
    select
        {% for hour in range(24) %}
            {{ regulars.sum_exactly('1000 * profiles.hour_' ~ hour) }} / 1000 / count(*) as hour_{{ hour }},
        {% endfor %}
        members.segment_id
    from {{ ref('regulars', 'int_load_profiles') }} as profiles
    inner join {{ ref('regulars', 'int_segment_members') }} as members
        on profiles.customer_id = members.customer_id and members.method = 'load_shape'
    group by members.segment_id
),

hours as (
    select {{ regulars.generate_integers(0, 23) }} as hour_of_day
)

select
    centroids.segment_id,
    hours.hour_of_day,
    case hours.hour_of_day
        {% for hour in range(24) %}
            when {{ hour }} then centroids.hour_{{ hour }}
        {% endfor %}
    end as share_of_day
from centroids
cross join hours
