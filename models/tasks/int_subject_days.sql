-- One row per subject and active day. A subject is a customer, or an account with all of its customers.
with customer_days as (
    select * from {{ ref('regulars', 'customer_days') }}
),

days as (
    select
        'customer' as subject_level,
        customer_id as subject_id,
        active_on,
        purchases,
        line_count,
        revenue,
        refunded
    from customer_days

    union all

    select
        'account' as subject_level,
        customers.account_id as subject_id,
        customer_days.active_on,
        cast(sum(customer_days.purchases) as int) as purchases,
        cast(sum(customer_days.line_count) as int) as line_count,
        cast(sum(customer_days.revenue) as decimal(24, 6)) as revenue,
        cast(sum(customer_days.refunded) as decimal(24, 6)) as refunded
    from customer_days
    inner join {{ ref('regulars', 'int_customers') }} as customers on customer_days.customer_id = customers.customer_id
    where customers.account_id is not null
    group by customers.account_id, customer_days.active_on
)

select
    *,
    case
        when purchases > 0 then {{ regulars.count_days(
            'lag(active_on) over (partition by subject_level, subject_id, purchases > 0 order by active_on)', 'active_on'
        ) }}
    end as gap_days
from days
