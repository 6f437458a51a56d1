{{ regulars.configure_model() }}

with ranked_buyers as (
    select
        window_spend,
        first_purchase_on,
        rank() over (order by window_spend) - 1 as spend_rank,
        rank() over (order by first_purchase_on) - 1 as cohort_rank,
        count(*) over () as buyer_count
    from {{ ref('regulars', 'int_vip_windows') }}
    where is_decided
)

-- A tie that spans the 90th percentile is excluded from the top decile; otherwise every buyer could be a VIP.
select
    cast(coalesce(
        {{ var('regulars_vip_amount') or 'null' }},
        min(window_spend) filter (where 10 * spend_rank >= 9 * (buyer_count - 1) and spend_rank > 0 and window_spend > 0)
    ) as double) as vip_amount,
    min(first_purchase_on) filter (where 10 * cohort_rank >= 7 * buyer_count) as test_cohorts_from
from ranked_buyers
