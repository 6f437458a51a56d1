{{ regulars.configure_model() }}

-- Controls that do not overlap with the variant count as none.
select
    results.campaign_id,
    results.variant,
    results.conversion_uplift is not null as has_control,
    results.adjusted_for is not null as is_adjusted,
    results.conversion_rate,
    results.conversion_uplift
from {{ ref('regulars', 'campaign_results') }} as results
inner join {{ ref('regulars', 'int_campaigns') }} as campaigns on results.campaign_id = campaigns.campaign_id
where campaigns.is_modelled and not results.is_control and results.contacts > 0
