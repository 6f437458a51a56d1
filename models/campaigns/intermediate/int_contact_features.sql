{{ regulars.configure_model() }}

-- Point-in-time features: one row per contact at the day before `sent_on`, and one per customer at the as-of date.
with contacts as (
    select * from {{ ref('regulars', 'int_contacts') }}
),

latest_contacts as (
    select
        customer_id,
        max(row_key) as contact_key
    from contacts
    group by customer_id
),

-- An undated contact, such as a control, takes the date of its campaign's only send.
single_sends as (
    select
        campaign_id,
        min(sent_on) as sent_on
    from contacts
    group by campaign_id
    having min(sent_on) = max(sent_on)
),

examples as (
    select
        contacts.row_key as example_key,
        contacts.row_key as contact_key,
        contacts.customer_id,
        coalesce(contacts.sent_on, single_sends.sent_on) - 1 as cutoff_date,
        false as is_today
    from contacts
    left join single_sends on contacts.campaign_id = single_sends.campaign_id
    union all
    select
        customers.customer_id || ' today' as example_key,
        latest_contacts.contact_key,
        customers.customer_id,
        settings.as_of as cutoff_date,
        true as is_today
    from {{ ref('regulars', 'int_customers') }} as customers
    cross join {{ ref('regulars', 'settings') }} as settings
    left join latest_contacts on customers.customer_id = latest_contacts.customer_id
),

purchases as (
    select
        examples.example_key,
        {{ regulars.count_days('max(days.active_on)', 'examples.cutoff_date') }} as days_since_purchase,
        {{ regulars.count_days('min(days.active_on)', 'examples.cutoff_date') }} as days_since_first_purchase,
        cast(sum(days.purchases) as int) as purchases,
        cast(sum(case when days.active_on > examples.cutoff_date - 90 then days.purchases else 0 end) as int) as recent_purchases,
        cast(sum(days.revenue) as double) as spend
    from examples
    inner join {{ ref('regulars', 'customer_days') }} as days
        on examples.customer_id = days.customer_id and examples.cutoff_date >= days.active_on
    where days.purchases > 0
    group by examples.example_key, examples.cutoff_date
),

sends as (
    select
        examples.example_key,
        cast(count(*) as int) as recent_contacts
    from examples
    inner join contacts on examples.customer_id = contacts.customer_id and contacts.sent_on between examples.cutoff_date - 29
        and examples.cutoff_date
    where not contacts.is_control
    group by examples.example_key
)

select
    examples.*,
    purchases.days_since_purchase,
    purchases.days_since_first_purchase,
    purchases.purchases,
    purchases.recent_purchases,
    purchases.spend,
    case when examples.cutoff_date is not null then coalesce(sends.recent_contacts, 0) end as recent_contacts
from examples
left join purchases on examples.example_key = purchases.example_key
left join sends on examples.example_key = sends.example_key
