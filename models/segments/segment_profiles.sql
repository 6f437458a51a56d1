{{ regulars.configure_model() }}

with sizes as (
    select
        members.method,
        members.segment_id,
        count(*) filter (where members.is_primary) as customers,
        count(*) filter (where not members.is_primary) as shared_customers,
        cast(sum(buyers.revenue) filter (where members.is_primary) as double) as revenue
    from {{ ref('regulars', 'int_segment_members') }} as members
    left join {{ ref('regulars', 'int_buyers') }} as buyers on members.customer_id = buyers.customer_id
    group by members.method, members.segment_id
)

select
    names.*,
    sizes.customers,
    sizes.customers / sum(sizes.customers) over (partition by sizes.method) as share_of_customers,
    sizes.shared_customers,
    sizes.revenue
from sizes
inner join {{ ref('regulars', 'int_segment_names') }} as names
    on sizes.method = names.method and sizes.segment_id = names.segment_id
