{{ regulars.configure_model() }}

-- Loads are relative to a uniform profile, in which every hour is 1.
with peaks as (
    select
        segment_id,
        24 * max(share_of_day) as peak_load,
        24 * max(share_of_day) filter (where hour_of_day between 5 and 9) as morning,
        24 * avg(share_of_day) filter (where hour_of_day between 10 and 15) as midday,
        24 * max(share_of_day) filter (where hour_of_day between 17 and 21) as evening,
        min_by(hour_of_day, hour_of_day * 1e-12 - share_of_day) as peak_hour
    from {{ ref('regulars', 'load_shapes') }}
    group by segment_id
),

ranked_labels as (
    select
        *,
        row_number() over (partition by method, segment_id, is_clustered order by abs(distance) desc, words asc) as label_rank
    from {{ ref('regulars', 'segment_traits') }}
    where words is not null
),

descriptions as (
    select
        method,
        segment_id,
        nullif(concat_ws(
            ', ',
            max(words) filter (where is_clustered and label_rank = 1),
            max(words) filter (where is_clustered and label_rank = 2)
        ), '') as name,
        {{ regulars.join_sorted('case when label_rank <= 4 then words end') }} as sets_apart
    from ranked_labels
    group by method, segment_id
),

base_names as (
    select
        ids.method,
        ids.segment_id,
        descriptions.sets_apart,
        peaks.peak_hour,
        case
            when ids.method <> 'load_shape' then coalesce(descriptions.name, 'typical')
            when peaks.peak_load < 1.35 then 'flat'
            when peaks.peak_hour not between 5 and 22 then 'night'
            when least(peaks.morning, peaks.evening) > 1.15 * greatest(peaks.midday, 1) then 'morning and evening'
            when peaks.peak_hour < 9 then 'morning'
            when peaks.peak_hour < 17 then 'daytime'
            when peaks.peak_hour = 22 and peaks.evening < 0.7 * peaks.peak_load then 'night'
            else 'evening'
        end as name
    from {{ ref('regulars', 'int_segment_ids') }} as ids
    left join descriptions on ids.method = descriptions.method and ids.segment_id = descriptions.segment_id
    left join peaks on ids.method = 'load_shape' and ids.segment_id = peaks.segment_id
)

select
    method,
    segment_id,
    name || case
        when count(*) over (partition by method, name) = 1 then ''
        when peak_hour is not null and count(*) over (partition by method, name, peak_hour) = 1
            then ', peak at ' || peak_hour || ':00'
        else ' (' || segment_id || ')'
    end as segment_name,
    sets_apart
from base_names
