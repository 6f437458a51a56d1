{{ regulars.configure_model() }}

with totals as (
    select
        buyer_groups.segment,
        buyer_groups.cohort,
        buyer_groups.channel,
        forecasts.period_end,
        {{ regulars.sum_exactly('forecasts.revenue') }} as revenue
    from {{ ref('regulars', 'int_monthly_forecasts') }} as forecasts
    inner join {{ ref('regulars', 'int_buyer_groups') }} as buyer_groups on forecasts.customer_id = buyer_groups.customer_id
    group by 1, 2, 3, 4
)

{% for group_name in ['segment', 'cohort', 'channel'] %}
    select
        '{{ group_name }}' as group_name,
        totals.{{ group_name }} as group_value,
        periods.period_start,
        periods.period_end,
        {{ regulars.sum_exactly('totals.revenue') }} as expected_revenue
    from totals
    inner join {{ ref('regulars', 'revenue_forecast') }} as periods on totals.period_end = periods.period_end
    where periods.source = 'existing'
    group by 1, 2, 3, 4
    {{ 'union all' if not loop.last }}
{% endfor %}
