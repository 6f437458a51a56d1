{{ regulars.configure_model('value') }}

-- The sampled buyers at each cutoff, with their outcomes in the value window and in the churn window. An outcome is null
-- until its window has ended.
with later_days as (
    select
        sampled.customer_id,
        sampled.cutoff_date,
        {{ regulars.count_days('sampled.cutoff_date', 'days.active_on') }} as elapsed_days,
        days.purchases > 0 as is_purchase,
        days.revenue
    from {{ ref('regulars', 'int_value_sample') }} as sampled
    inner join {{ ref('regulars', 'customer_days') }} as days
        on sampled.customer_id = days.customer_id and sampled.cutoff_date < days.active_on
),

outcomes as (
    select
        days.customer_id,
        days.cutoff_date,
        count(*) filter (where days.is_purchase and days.elapsed_days <= settings.window_days) as purchases,
        count(*) filter (where days.is_purchase and days.elapsed_days <= settings.churn_days) as churn_purchases,
        sum(days.revenue) filter (where days.elapsed_days <= settings.window_days) as revenue,
        min(days.elapsed_days) filter (where days.is_purchase and days.elapsed_days <= settings.window_days) as days_to_next_order
    from later_days as days
    cross join {{ ref('regulars', 'int_value_settings') }} as settings
    group by days.customer_id, days.cutoff_date
)

select
    summaries.*,
    sampled.cutoff_index,
    outcomes.days_to_next_order,
    round(summaries.spend / (summaries.repeat_days + 1), 6) as mean_spend,
    round((summaries.spend - summaries.first_day_spend) / nullif(summaries.repeat_days, 0), 6) as mean_repeat_spend,
    {% for outcome, name, days in [
        ('purchases', 'actual_purchases', 'window_days'),
        ('revenue', 'actual_revenue', 'window_days'),
        ('churn_purchases', 'churn_purchases', 'churn_days'),
    ] %}
        case
            when summaries.cutoff_date + settings.{{ days }} <= settings.as_of
                then cast(coalesce(outcomes.{{ outcome }}, 0) as double)
        end as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('regulars', 'int_buyer_summaries') }} as summaries
inner join {{ ref('regulars', 'int_value_sample') }} as sampled
    on summaries.customer_id = sampled.customer_id and summaries.cutoff_date = sampled.cutoff_date
cross join {{ ref('regulars', 'int_value_settings') }} as settings
left join outcomes on summaries.customer_id = outcomes.customer_id and summaries.cutoff_date = outcomes.cutoff_date
