{{ regulars.configure_model() }}

select
    campaign_id,
    variant,
    customer_id,
    coalesce(max_by(uplift, case when not is_today then example_key end), max(uplift)) as uplift,
    max(uplift) filter (where is_today) as uplift_today,
    not bool_and(is_today) as is_participant
from {{ ref('regulars', 'int_served_uplift') }}
group by campaign_id, variant, customer_id
