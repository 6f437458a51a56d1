{{ regulars.configure_model() }}

-- A cluster inherits the id of a previous segment when each is the best match of the other by Jaccard index. Other
-- clusters get unused ids.
with previous as (
    select * from {{ ref('regulars', 'int_previous_segments') }}
),

overlap_counts as (
    select
        members.method,
        members.cluster_number,
        previous.segment_id,
        count(*) as customers
    from {{ ref('regulars', 'int_cluster_members') }} as members
    left join previous on members.method = previous.method and members.customer_id = previous.customer_id
    where members.is_primary
    group by members.method, members.cluster_number, previous.segment_id
),

similarities as (
    select
        *,
        customers / (
            sum(customers) over (partition by method, cluster_number)
            + sum(customers) over (partition by method, segment_id) - customers
        ) as jaccard
    from overlap_counts
),

matches as (
    select * from similarities
    where segment_id is not null
    qualify
        row_number() over (partition by method, cluster_number order by jaccard desc, segment_id asc) = 1
        and row_number() over (partition by method, segment_id order by jaccard desc, cluster_number asc) = 1
),

clusters as (
    select distinct
        method,
        cluster_number
    from overlap_counts
),

used_ids as (
    select
        method,
        max(max_segment_id) as max_segment_id
    from previous
    group by method
)

select
    clusters.*,
    cast(coalesce(matches.segment_id, coalesce(used_ids.max_segment_id, 0) + row_number() over (
        partition by clusters.method, matches.segment_id order by clusters.cluster_number
    )) as int) as segment_id
from clusters
left join matches on clusters.method = matches.method and clusters.cluster_number = matches.cluster_number
left join used_ids on clusters.method = used_ids.method
