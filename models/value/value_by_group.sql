{{ regulars.configure_model() }}

with buyers as (
    select
        customer_values.*,
        buyer_groups.cohort,
        buyer_groups.channel
    from {{ ref('regulars', 'customer_value') }} as customer_values
    inner join {{ ref('regulars', 'int_buyer_groups') }} as buyer_groups on customer_values.customer_id = buyer_groups.customer_id
)

{% for name, key in [('all', "'all'"), ('cohort', 'cohort'), ('channel', 'channel')] %}
    select
        '{{ name }}' as group_name,
        {{ key }} as group_value,
        count(*) as buyers,
        {{ regulars.sum_exactly('probability_alive') }} as buyers_alive,
        {{ regulars.sum_exactly('past_value') }} as past_value,
        {{ regulars.sum_exactly('expected_revenue') }} as expected_revenue,
        {{ regulars.sum_exactly('lifetime_value') }} as lifetime_value,
        {{ regulars.sum_exactly('past_value + lifetime_value') }} / count(*) as total_value_per_buyer
    from buyers
    group by 1, 2
    {{ 'union all' if not loop.last }}
{% endfor %}
