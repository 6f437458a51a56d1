{{ regulars.configure_model(materialized='view') }}

select
    members.method,
    members.customer_id,
    ids.segment_id,
    members.is_primary
from {{ ref('regulars', 'int_cluster_members') }} as members
inner join {{ ref('regulars', 'int_segment_ids') }} as ids
    on members.method = ids.method and members.cluster_number = ids.cluster_number
