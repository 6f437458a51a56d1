{{ regulars.configure_model('events') }}

{% set topics = {'views': 'view', 'cart': 'cart', 'checkout': 'checkout', 'purchase': 'purchase', 'support': 'support'} %}

with history as (
    select
        days.*,
        example_keys.cutoff_date,
        {{ regulars.count_days('days.occurred_on', 'example_keys.cutoff_date') }} as age
    from {{ ref('regulars', 'int_example_keys') }} as example_keys
    inner join {{ ref('regulars', 'int_activity_days') }} as days
        on example_keys.customer_id = days.subject_id and {{ regulars.is_known_activity('days', 'example_keys.cutoff_date') }}
)

-- Only integers are summed, so the result is independent of row order.
select
    subject_id as customer_id,
    cutoff_date,
    min(age) as activity__days_since,
    max(age) as activity__days_since_first,
    cast(count(*) as int) as activity__days,
    cast(sum(sessions) as int) as activity__sessions,
    cast(sum(case when age < 7 then sessions else 0 end) as int) as activity__sessions_last_7_days,
    cast(sum(seconds) as int) as activity__seconds,
    sum(cast(floor(1e3 * seconds / (age + 1)) as bigint)) / 1e3 as activity__recent_seconds,
    cast(sum(events) as int) as usage__events,
    sum(events) / sum(sessions) as usage__depth,
    {% for window in [7, 30] %}
        cast(sum(case when age < {{ window }} then events else 0 end) as int) as usage__last_{{ window }}_days,
    {% endfor %}
    {% for column in regulars.get_feature_columns(ref('regulars', 'int_activity_days')) %}
        cast(sum({{ column }}) as int) as {{ column }},
        cast(sum(case when age < 7 then {{ column }} else 0 end) as int) as {{ column }}_last_7_days,
    {% endfor %}
    {% for topic, role in topics.items() %}
        cast(sum({{ role }}_events) as int) as {{ topic }}__count,
        cast(sum(case when age < 7 then {{ role }}_events else 0 end) as int) as {{ topic }}__last_7_days,
        cast(sum(case when age < 30 then {{ role }}_events else 0 end) as int) as {{ topic }}__last_30_days,
        sum(cast(floor(1e3 * {{ role }}_events / (age + 1)) as bigint)) / 1e3 as {{ topic }}__recent,
        min(age) filter (where {{ role }}_events > 0) as {{ topic }}__days_since,
    {% endfor %}
    cast(sum(products) as int) as views__products,
    -- Not a feature: the segment that propensity_tiers reports.
    case
        when bool_or(age < 14 and cart_events > 0) then 'hot'
        when bool_or(age < 14 and view_events > 0) then 'warm'
        else 'cold'
    end as tier
from history
group by subject_id, cutoff_date
