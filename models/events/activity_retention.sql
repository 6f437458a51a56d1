{{ regulars.configure_model() }}

-- `members` has one row per visitor under 'all', and one per campaign variant that the visitor was assigned to.
with first_events as (
    select * from {{ ref('regulars', 'int_first_events') }}
),

arms as (
    select distinct
        campaign_id,
        variant,
        customer_id
    from {{ ref('regulars', 'int_contacts') }}
),

members as (
    select
        'all' as campaign_id,
        'all' as variant,
        customer_id,
        first_seen_on
    from first_events

    union all

    select
        arms.campaign_id,
        arms.variant,
        first_events.customer_id,
        first_events.first_seen_on
    from first_events
    inner join arms on first_events.customer_id = arms.customer_id
),

cohorts as (
    select
        members.campaign_id,
        members.variant,
        members.first_seen_on,
        count(*) as cohort_size,
        least({{ regulars.count_days('members.first_seen_on', 'settings.as_of') }}, 90) as max_days_later
    from members
    cross join {{ ref('regulars', 'settings') }} as settings
    group by members.campaign_id, members.variant, members.first_seen_on, settings.as_of
),

spine as (
    select
        *,
        {{ regulars.generate_integers(0, 'max_days_later') }} as days_later
    from cohorts
),

active_counts as (
    select
        members.campaign_id,
        members.variant,
        members.first_seen_on,
        {{ regulars.count_days('members.first_seen_on', 'days.occurred_on') }} as days_later,
        count(distinct members.customer_id) as visitors
    from members
    inner join {{ ref('regulars', 'int_activity_days') }} as days on members.customer_id = days.customer_id
    group by 1, 2, 3, 4
)

select
    spine.campaign_id,
    spine.variant,
    spine.first_seen_on,
    spine.days_later,
    spine.cohort_size,
    coalesce(active_counts.visitors, 0) as active_visitors,
    coalesce(active_counts.visitors, 0) / spine.cohort_size as retention_rate
from spine
left join active_counts
    on
        spine.campaign_id = active_counts.campaign_id
        and spine.variant = active_counts.variant
        and spine.first_seen_on = active_counts.first_seen_on
        and spine.days_later = active_counts.days_later
