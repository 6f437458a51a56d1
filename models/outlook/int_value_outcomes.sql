{{ regulars.configure_model('value') }}

-- The sample's totals on each day after each cutoff, from buyers who were known at the cutoff and from later ones.
select
    sampled.cutoff_date,
    days.active_on,
    count(*) filter (where buyers.first_purchase_on <= sampled.cutoff_date and days.purchases > 0) as existing_purchases,
    cast(sum(case when buyers.first_purchase_on <= sampled.cutoff_date then days.revenue else 0 end) as double)
        as existing_revenue,
    cast(sum(case when buyers.first_purchase_on > sampled.cutoff_date then days.revenue else 0 end) as double) as new_revenue
from {{ ref('regulars', 'int_value_sample') }} as sampled
inner join {{ ref('regulars', 'int_buyers') }} as buyers on sampled.customer_id = buyers.customer_id
inner join {{ ref('regulars', 'customer_days') }} as days
    on sampled.customer_id = days.customer_id and sampled.cutoff_date < days.active_on
group by sampled.cutoff_date, days.active_on
