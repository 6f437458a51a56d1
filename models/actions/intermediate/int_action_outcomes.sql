-- One row per assignment whose outcome period has ended, with the customer's net revenue in that period and in the 180
-- days before it. Without a chance of either arm, an assignment says nothing about the action's effect.
with assignments as (
    select * from {{ ref('regulars', 'int_past_actions') }}
    where
        elapsed_days >= outcome_days
        and holdout_probability > 0
        and holdout_probability < 1
        and customer_id not in (select dominant.customer_id from {{ ref('regulars', 'int_dominant_buyers') }} as dominant)
),

sends as (
    select distinct
        assignments.customer_id,
        assignments.assigned_on
    from assignments
    inner join {{ ref('regulars', 'int_contacts') }} as contacts
        on
            assignments.customer_id = contacts.customer_id
            and lower(assignments.action) = lower(contacts.campaign_id)
            and contacts.sent_on between assignments.assigned_on and assignments.assigned_on + assignments.outcome_days
    where not contacts.is_control
)

select
    assignments.action,
    assignments.assigned_on,
    assignments.outcome_days,
    case when assignments.is_holdout then 0 else 1 end as treatment,
    1 - assignments.holdout_probability as treatment_probability,
    case when sends.customer_id is null then 0 else 1 end as send_count,
    cast(sum(case when days.active_on > assignments.assigned_on then days.revenue else 0 end) as double) as revenue,
    cast(sum(case when days.active_on <= assignments.assigned_on then days.revenue else 0 end) as double) as earlier_revenue
from assignments
left join sends on assignments.customer_id = sends.customer_id and assignments.assigned_on = sends.assigned_on
left join {{ ref('regulars', 'customer_days') }} as days
    on
        assignments.customer_id = days.customer_id
        and days.active_on between assignments.assigned_on - 179 and assignments.assigned_on + assignments.outcome_days
group by assignments.customer_id, 1, 2, 3, 4, 5, 6
