{{ regulars.configure_model() }}

-- The size of each level before adjustment. Controls are pooled, under a null variant.
select
    campaign_id,
    case when not is_control then variant end as variant,
    kind,
    dimension,
    level_name,
    {{ regulars.sum_exactly('weight') }} as weight,
    {{ regulars.sum_exactly('weight * weight') }} as squared_weight
from {{ ref('regulars', 'int_contact_levels') }}
group by 1, 2, 3, 4, 5
