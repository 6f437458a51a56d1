{{ regulars.configure_model() }}

with customers as (
    select
        *,
        least(repeat_days, 7) as frequency,
        floor(10 * (rank() over (order by predicted_revenue desc) - 1) / count(*) over ()) + 1 as decile
    from ({{ regulars.select_report_items('int_value_fits', 'backtest') }}) as backtest
)

{% for split in ['frequency', 'decile'] %}
    select
        '{{ split }}' as split,
        cast({{ split }} as int) as bucket,
        count(*) as customers,
        {% for column in ['predicted_purchases', 'actual_purchases', 'predicted_revenue', 'actual_revenue'] %}
            {{ regulars.sum_exactly(column) }} / count(*) as {{ column }},
        {% endfor %}
        count(*) filter (where actual_revenue between revenue_low and revenue_high) / count(*) as interval_coverage
    from customers
    group by 1, 2
    {{ 'union all' if not loop.last }}
{% endfor %}
