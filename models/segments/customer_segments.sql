{{ regulars.configure_model() }}

select
    members.*,
    names.segment_name
from {{ ref('regulars', 'int_segment_members') }} as members
inner join {{ ref('regulars', 'int_segment_names') }} as names
    on members.method = names.method and members.segment_id = names.segment_id
