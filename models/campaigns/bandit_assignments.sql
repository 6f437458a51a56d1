{{ regulars.configure_model() }}

with ranges as (
    select
        *,
        coalesce(sum(assignment_probability) over (
            partition by campaign_id, segment order by is_control, variant rows between unbounded preceding and 1 preceding
        ), 0) as range_start,
        case
            when row_number() over (partition by campaign_id, segment order by is_control desc, variant desc) = 1 then 1
            else sum(assignment_probability) over (partition by campaign_id, segment order by is_control, variant)
        end as range_end
    from {{ ref('regulars', 'bandit_allocation') }}
),

-- The campaign's contact count seeds the hash, so each round has new draws and a rebuild repeats them.
draws as (
    select
        campaigns.campaign_id,
        segments.customer_id,
        segments.segment,
        {{ regulars.hash_to_uniform("campaigns.campaign_id || ' ' || campaigns.contacts || ' ' || segments.customer_id") }}
            as draw
    from {{ ref('regulars', 'int_campaign_segments') }} as segments
    inner join {{ ref('regulars', 'int_customers') }} as customers on segments.customer_id = customers.customer_id
    inner join {{ ref('regulars', 'int_campaigns') }} as campaigns on campaigns.is_modelled and campaigns.variants > 1
    where segments.is_today and customers.is_contactable and not {{ regulars.is_held_out('segments.customer_id') }}
)

select
    draws.campaign_id,
    draws.customer_id,
    draws.segment,
    ranges.variant,
    ranges.is_control,
    ranges.assignment_probability
from draws
inner join ranges
    on
        draws.campaign_id = ranges.campaign_id
        and draws.segment = ranges.segment
        and draws.draw >= ranges.range_start
        and draws.draw < ranges.range_end
