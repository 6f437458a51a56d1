{{ regulars.configure_model() }}

with controls as (
    select
        campaign_id,
        {{ regulars.sum_exactly('weight * converted') }} / {{ regulars.sum_exactly('weight') }} as conversion_rate
    from {{ ref('regulars', 'int_contact_outcomes') }}
    where is_control and converted is not null
    group by campaign_id
)

-- `lead_over_all_controls` compares an audience with all of the campaign's controls, so it includes selection bias.
select
    audiences.campaign_id,
    audiences.variant,
    audiences.level_name as audience,
    audiences.contacts,
    audiences.conversion_rate,
    audiences.conversion_uplift,
    audiences.standard_error,
    audiences.conversion_rate - controls.conversion_rate as lead_over_all_controls
from {{ ref('regulars', 'campaign_breakdown') }} as audiences
left join controls on audiences.campaign_id = controls.campaign_id
where audiences.kind = 'audience'
