{{ regulars.configure_model() }}

select
    nodes.node_id,
    nodes.parent_id,
    nodes.height,
    nodes.share_of_customers,
    names.segment_id,
    names.segment_name
from ({{ regulars.select_report_items('int_segment_fits', 'tree') }}) as nodes
left join {{ ref('regulars', 'int_segment_ids') }} as ids on ids.method = 'density' and nodes.cluster_number = ids.cluster_number
left join {{ ref('regulars', 'int_segment_names') }} as names on ids.method = names.method and ids.segment_id = names.segment_id
