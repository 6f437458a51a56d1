-- The join excludes days after `cutoff_date`, which makes every feature point-in-time.
with history as (
    select
        feature_keys.*,
        {{ regulars.count_days('days.active_on', 'feature_keys.cutoff_date') }} as age,
        days.purchases > 0 as is_purchase,
        days.purchases,
        days.line_count,
        days.revenue,
        days.refunded,
        days.gap_days
    from {{ ref('regulars', 'int_feature_keys') }} as feature_keys
    inner join {{ ref('regulars', 'int_subject_days') }} as days
        on
            feature_keys.subject_level = days.subject_level
            and feature_keys.subject_id = days.subject_id
            and feature_keys.cutoff_date >= days.active_on
)

-- Sums are of integers or decimals, or else rounded, so that the result is independent of row order.
select
    subject_level,
    subject_id,
    cutoff_date,
    min(age) filter (where is_purchase) as recency,
    max(age) filter (where is_purchase) as tenure,
    cast(sum(purchases) as int) as purchases,
    cast(count(*) filter (where is_purchase) as int) as purchase_days,
    cast(sum(line_count) as double) as line_count,
    cast(sum(revenue) as double) as spend,
    cast(sum(refunded) as double) as refunded,
    cast(max(revenue) as double) as max_day_spend,
    cast(min_by(revenue, case when is_purchase then age end) as double) as last_day_spend,
    min_by(gap_days, case when is_purchase then age end) as last_gap,
    max(gap_days) as longest_gap,
    cast(sum(gap_days * gap_days) as double) as squared_gaps,
    cast(sum(cast(floor(1e6 * ln(gap_days)) as bigint)) as double) / 1e6 as log_gaps,
    cast(max_by(revenue + refunded, case when is_purchase then age end) as double) as first_day_sales,
    cast(min_by(revenue + refunded, case when is_purchase then age end) as double) as last_day_sales,
    cast(max(revenue + refunded) as double) as max_day_sales,
    -- Weights fall by a factor of e every 120 days before the last purchase.
    {% for name, amount in [('days', '1'), ('sales', 'cast(revenue + refunded as double)')] %}
        round(
            sum({{ amount }} * exp(-age / 120)) filter (where is_purchase) / max(exp(-age / 120)) filter (where is_purchase), 5
        ) as weighted_{{ name }},
    {% endfor %}
    min(age) filter (where refunded > 0) as refund_recency,
    {% for window in [30, 90, 180, 365] %}
        cast(sum(case when age < {{ window }} then purchases else 0 end) as int) as purchases_{{ window }},
        cast(sum(case when age < {{ window }} then revenue else 0 end) as double) as spend_{{ window }},
    {% endfor %}
    {% for decay_days in [30, 120] %}
        cast(sum(case when is_purchase then cast(floor(1e6 * exp(-age / {{ decay_days }})) as bigint) end) as double) / 1e6
            as decayed_days_{{ decay_days }},
    {% endfor %}
    cast(count(*) filter (where is_purchase and age between 275 and 364) as int) as purchase_days_year_ago,
    cast(bit_count(bit_or(
        case when is_purchase and age < 360 then cast(power(2, floor(age / 30)) as int) else 0 end
    )) as int) as active_months
from history
group by subject_level, subject_id, cutoff_date
having sum(purchases) > 0
