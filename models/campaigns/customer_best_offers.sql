{{ regulars.configure_model() }}

select
    campaign_id,
    customer_id,
    case when uplift_today > 0 then variant end as variant,
    uplift_today as uplift
from {{ ref('regulars', 'customer_uplift') }}
qualify row_number() over (partition by campaign_id, customer_id order by uplift_today desc, variant asc) = 1
