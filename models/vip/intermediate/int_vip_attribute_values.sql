{{ regulars.configure_model(materialized='view') }}

{% set excluded = var('regulars_exclude_attributes') | map('lower') | list %}
{% set behaviours = ['spend', 'orders', 'active_days', 'trend'] %}

with outcomes as (
    select * from {{ ref('regulars', 'int_vip_outcomes') }}
)

select
    outcomes.customer_id,
    outcomes.cohort_role,
    outcomes.is_vip,
    case
        when attributes.attribute in ({{ regulars.quote_literals(behaviours) }}) then 'customer ' else ''
    end || attributes.attribute as attribute,
    attributes.status = 'used' as may_leak,
    attribute_values.number_value,
    attribute_values.text_value
from outcomes
inner join {{ ref('regulars', 'int_attribute_values') }} as attribute_values on outcomes.customer_id = attribute_values.row_key
inner join {{ ref('regulars', 'customer_attributes') }} as attributes on attribute_values.column_name = attributes.column_name
where attribute_values.input = 'customers' and attributes.is_used

{% for behaviour in behaviours if behaviour not in excluded %}
    union all
    select
        customer_id,
        cohort_role,
        is_vip,
        '{{ behaviour }}' as attribute,
        false as may_leak,
        {{ behaviour }} as number_value,
        null as text_value
    from outcomes
{% endfor %}
