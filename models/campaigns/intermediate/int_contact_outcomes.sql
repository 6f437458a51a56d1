{{ regulars.configure_model(materialized='view') }}

-- In a campaign with any non-null `revenue`, a null `revenue` with a known outcome counts as 0.
select
    row_key,
    campaign_id,
    customer_id,
    variant,
    is_control,
    sent_on,
    sent_hour,
    audience,
    weight,
    cast(cost as double) as cost,
    case when converted then 1 when not converted then 0 end as converted,
    case
        when converted is not null and count(revenue) over (partition by campaign_id) > 0
            then coalesce(cast(revenue as double), 0)
    end as revenue
from {{ ref('regulars', 'int_contacts') }}
