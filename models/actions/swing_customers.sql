{{ regulars.configure_model('campaigns') }}

with offers as (
    select
        uplift.*,
        -- The retention uplift cannot exceed the churn probability.
        least(uplift.uplift_today, customer_values.churn_risk) as chance_kept,
        customer_values.churn_risk,
        customer_values.customer_value
    from {{ ref('regulars', 'customer_uplift') }} as uplift
    inner join {{ ref('regulars', 'int_campaigns') }} as campaigns on uplift.campaign_id = campaigns.campaign_id
    inner join {{ ref('regulars', 'int_customer_value_at_risk') }} as customer_values
        on uplift.customer_id = customer_values.customer_id
    where campaigns.is_retention and customer_values.is_likely_churner
),

harmful_variants as (
    select
        customer_id,
        {{ regulars.join_sorted('variant') }} as variants_to_avoid
    from offers
    where uplift_today <= -0.03
    group by customer_id
)

select
    offers.customer_id,
    case
        when offers.chance_kept >= 0.03 then 'swing' when harmful_variants.customer_id is not null then 'put off' else 'unmoved'
    end as response,
    offers.campaign_id,
    case when offers.chance_kept >= 0.03 then offers.variant end as variant,
    offers.chance_kept,
    harmful_variants.variants_to_avoid,
    offers.churn_risk,
    offers.customer_value
from offers
left join harmful_variants on offers.customer_id = harmful_variants.customer_id
qualify row_number() over (
    partition by offers.customer_id order by offers.uplift_today desc, offers.campaign_id asc, offers.variant asc
) = 1
