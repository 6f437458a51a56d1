{{ config(materialized='view') }}

-- A column is named topic__feature. Importance and reasons are given per topic.
with totals as (
    select
        *,
        {{ regulars.divide_safely('tenure - recency', 'purchase_days - 1') }} as usual_gap
    from {{ ref('regulars', 'int_purchase_totals') }}
)

-- Rates are normalised by the customer's tenure, so they are comparable across cutoffs.
select
    totals.subject_level,
    totals.subject_id,
    totals.cutoff_date,
    totals.recency as recency__days,
    totals.usual_gap as recency__usual_gap,
    totals.recency / totals.usual_gap as recency__overdue,
    totals.last_gap as recency__last_gap,
    totals.longest_gap as recency__longest_gap,
    case
        when totals.purchase_days > 2
            then sqrt(greatest(totals.squared_gaps / (totals.purchase_days - 1) / (totals.usual_gap * totals.usual_gap) - 1, 0))
    end as recency__gap_variation,
    totals.recency / (totals.tenure + 1) as recency__share_of_tenure,
    totals.purchases as frequency__purchases,
    totals.purchase_days as frequency__purchase_days,
    {% for window in [30, 90, 180, 365] %}
        totals.purchases_{{ window }} as frequency__last_{{ window }}_days,
        totals.spend_{{ window }} as spend__last_{{ window }}_days,
    {% endfor %}
    365 * (totals.purchase_days - 1) / (totals.tenure + 30) as frequency__yearly_rate,
    {% for decay_days in [30, 120] %}
        365 * totals.decayed_days_{{ decay_days }} / ({{ decay_days }} * (1 - exp(-(totals.tenure + 60) / {{ decay_days }})))
            as frequency__recent_rate_{{ decay_days }},
    {% endfor %}
    totals.active_months as frequency__active_months,
    totals.active_months / least(floor(totals.tenure / 30) + 2, 13) as frequency__share_of_months,
    case when totals.tenure >= 364 then totals.purchase_days_year_ago end as season__purchases_a_year_ago,
    totals.tenure as tenure__days,
    totals.spend as spend__total,
    365 * totals.spend / (totals.tenure + 60) as spend__yearly_rate,
    (totals.spend + totals.refunded) / totals.purchases as spend__average_order,
    totals.last_day_spend as spend__last_order,
    totals.max_day_spend as spend__largest_day,
    case
        when totals.tenure >= 90 then (2 * totals.purchases_90 - totals.purchases_180) / (totals.purchases_180 + 1)
    end as trend__purchases,
    case
        when totals.tenure >= 90 then (2 * totals.spend_90 - totals.spend_180)
            / nullif(abs(totals.spend_90) + abs(totals.spend_180 - totals.spend_90), 0)
    end as trend__spend,
    least(totals.refunded / nullif(totals.spend + totals.refunded, 0), 1) as refunds__share,
    totals.refund_recency as refunds__days_since,
    totals.line_count / totals.purchases as breadth__lines_per_order,
    products.products as breadth__products,
    products.new_products as breadth__new_products,
    products.categories as breadth__categories,
    products.favourite_category as favourites__category
from totals
left join {{ ref('regulars', 'int_product_totals') }} as products
    on
        totals.subject_level = products.subject_level
        and totals.subject_id = products.subject_id
        and totals.cutoff_date = products.cutoff_date
