{{ regulars.configure_model() }}

select
    windows.*,
    coalesce(windows.spend >= amount.vip_amount, false) as is_early_vip,
    case when windows.is_decided then windows.window_spend >= amount.vip_amount end as is_vip,
    -- Customers who reach `vip_amount` in the learning period are excluded from both training and test.
    case
        when not windows.is_decided or amount.vip_amount is null or windows.spend >= amount.vip_amount then null
        when windows.first_purchase_on >= amount.test_cohorts_from then 'test'
        else 'fit'
    end as cohort_role
from {{ ref('regulars', 'int_vip_windows') }} as windows
cross join {{ ref('regulars', 'int_vip_amount') }} as amount
