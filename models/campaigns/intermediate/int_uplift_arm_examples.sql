{{ regulars.configure_model(materialized='view') }}

-- Each arm's training rows: its overlap with the controls, or its own contacts if it has no uplift estimate.
select
    examples.*,
    arms.variant as arm_variant,
    case when arms.has_control then compared.weight else compared.input_weight end as arm_weight
from {{ ref('regulars', 'int_uplift_arms') }} as arms
inner join {{ ref('regulars', 'int_compared_contacts') }} as compared
    on arms.campaign_id = compared.campaign_id and arms.variant = compared.variant and compared.reference = 'controls'
inner join {{ ref('regulars', 'int_uplift_examples') }} as examples on compared.row_key = examples.example_key
where case when arms.has_control then compared.weight > 0 else compared.is_treated end
