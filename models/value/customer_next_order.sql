{{ regulars.configure_model(tags='recommendations') }}

with grade as (
    select {{ regulars.get_served('next_order', 'int_next_order_backtest') }} as served
),

due_dates as (
    select
        gaps.customer_id,
        buyers.last_purchase_on + case when grade.served = 'model' then gaps.gap_days else gaps.rule_gap_days end as expected_on
    from {{ ref('regulars', 'int_order_gaps') }} as gaps
    inner join {{ ref('regulars', 'int_buyers') }} as buyers on gaps.customer_id = buyers.customer_id
    inner join {{ ref('regulars', 'customer_lifecycle') }} as lifecycle on gaps.customer_id = lifecycle.customer_id
    cross join grade
    where lifecycle.lifecycle_stage <> 'lapsed'
)

select
    due_dates.*,
    due_dates.expected_on < settings.as_of as is_overdue
from due_dates
cross join {{ ref('regulars', 'settings') }} as settings
