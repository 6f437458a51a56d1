{{ regulars.configure_model() }}

select
    customers.customer_id,
    {{ 'buyers.customer_id is not null' if regulars.has_input('order_lines') else 'customers.is_listed' }} as is_profiled,
    profiles.customer_id is not null as has_shape,
    cast(buyers.recency_days as double) as recency_days,
    cast(buyers.tenure_days as double) as tenure_days,
    cast(buyers.purchases as double) as purchases,
    cast(buyers.revenue as double) as spend,
    {{ regulars.divide_safely('buyers.revenue + buyers.refunded', 'buyers.purchases') }} as average_order,
    {{ regulars.divide_safely('buyers.line_count', 'buyers.purchases') }} as lines_per_order,
    {% for attribute in regulars.get_used_attributes('customers') %}
        customers.{{ attribute.column_name }},
    {% endfor %}
    {% for hour in range(24) %}
        profiles.hour_{{ hour }},
    {% endfor %}
    {{ regulars.is_sampled('customers.customer_id', '50000 / count(*) over ()') }} or profiles.customer_id is not null
        as is_in_sample
from {{ ref('regulars', 'int_customers') }} as customers
left join {{ ref('regulars', 'int_buyers') }} as buyers on customers.customer_id = buyers.customer_id
left join {{ ref('regulars', 'int_load_profiles') }} as profiles on customers.customer_id = profiles.customer_id
