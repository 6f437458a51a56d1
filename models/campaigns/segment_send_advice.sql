{{ regulars.configure_model() }}

-- Observed and expected conversions per campaign, variant and segment, so that campaigns can be pooled.
with cells as (
    select
        by_segment as segment,
        kind,
        level_name,
        count(*) as contacts,
        sum(converted) as conversions,
        count(*) * sum(sum(converted)) over arm / sum(count(*)) over arm as expected
    from {{ ref('regulars', 'int_contact_levels') }}
    where kind in ('weekday', 'hour', 'recent_contacts') and not is_control and converted is not null
    group by campaign_id, variant, by_segment, kind, level_name
    window arm as (partition by campaign_id, variant, by_segment, kind)
),

levels as (
    select
        segment,
        kind,
        level_name,
        (sum(conversions) + 10) / ({{ regulars.sum_exactly('expected') }} + 10) as ratio,
        (sum(conversions) - {{ regulars.sum_exactly('expected') }}) / sqrt({{ regulars.sum_exactly('expected') }} + 1) as z_score,
        count(*) over (partition by segment, kind) as level_count
    from cells
    group by segment, kind, level_name
    having sum(contacts) >= 20
),

ranked as (
    select
        *,
        row_number() over (partition by segment, kind order by ratio desc, level_name asc) as level_rank
    from levels
    where level_count > 1
)

select
    segment,
    max(level_name) filter (where kind = 'weekday' and level_rank = 1) as best_weekday,
    bool_or(z_score > 2.5) filter (where kind = 'weekday' and level_rank = 1) as is_weekday_clear,
    cast(max(level_name) filter (where kind = 'hour' and level_rank = 1) as int) as best_hour,
    bool_or(z_score > 2.5) filter (where kind = 'hour' and level_rank = 1) as is_hour_clear,
    -- A send with `recent_contacts` = n is send n + 1 in 30 days.
    cast(coalesce(
        min(substr(level_name, 1, 1)) filter (where kind = 'recent_contacts' and level_name <> '0' and z_score < -2),
        cast(cast(max(substr(level_name, 1, 1)) filter (where kind = 'recent_contacts') as int) + 1 as string)
    ) as int) as most_sends_in_30_days
from ranked
group by segment
