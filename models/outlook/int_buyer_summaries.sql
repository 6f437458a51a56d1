{{ regulars.configure_model('value', materialized='view') }}

-- The sufficient statistics of the purchase and spend models, per buyer and cutoff. Frequency counts purchase days, and
-- spend is sales scaled by the share that was not refunded.
with totals as (
    select
        *,
        greatest(coalesce(spend / nullif(spend + refunded, 0), 1), 0) as unrefunded_share
    from {{ ref('regulars', 'int_purchase_totals') }}
    where subject_level = 'customer'
)

select
    totals.subject_id as customer_id,
    totals.cutoff_date,
    totals.purchase_days - 1 as repeat_days,
    totals.tenure - totals.recency as age_at_last_purchase,
    totals.tenure as age,
    coalesce(totals.log_gaps, 0) as log_gaps,
    greatest(totals.spend, 0) as spend,
    totals.unrefunded_share * totals.first_day_sales as first_day_spend,
    totals.unrefunded_share * totals.last_day_sales as last_day_spend,
    totals.unrefunded_share * totals.max_day_sales as max_day_spend,
    totals.unrefunded_share * totals.weighted_sales as decayed_spend,
    totals.weighted_days as decayed_days,
    margins.margin_rate
from totals
inner join {{ ref('regulars', 'int_customer_margins') }} as margins on totals.subject_id = margins.customer_id
