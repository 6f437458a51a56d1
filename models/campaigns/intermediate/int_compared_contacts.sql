{{ regulars.configure_model(materialized='view') }}

-- One row per comparison and contact with a known outcome. Every reported effect is computed from these rows.
-- `weight` is 0 outside the overlap. `input_weight` is the inverse of a supplied assignment probability, or 1.
select
    comparisons.campaign_id,
    comparisons.variant,
    comparisons.reference,
    contacts.row_key,
    not contacts.is_control and contacts.variant = comparisons.variant as is_treated,
    contacts.converted,
    contacts.revenue,
    contacts.weight as input_weight,
    case comparisons.method when 'unadjusted' then contacts.weight when 'adjusted' then weights.weight else 0 end as weight,
    coalesce(weights.expected_conversion, 0) as expected_conversion,
    coalesce(weights.expected_revenue, 0) as expected_revenue,
    comparisons.variance_factor
from {{ ref('regulars', 'int_comparison_models') }} as comparisons
inner join {{ ref('regulars', 'int_contact_outcomes') }} as contacts on comparisons.campaign_id = contacts.campaign_id
left join {{ ref('regulars', 'int_comparison_weights') }} as weights
    on
        comparisons.campaign_id = weights.campaign_id
        and comparisons.variant = weights.variant
        and comparisons.reference = weights.reference
        and contacts.row_key = weights.row_key
where
    contacts.converted is not null
    and (
        contacts.is_control = (comparisons.reference = 'controls')
        or (not contacts.is_control and contacts.variant = comparisons.variant)
    )
