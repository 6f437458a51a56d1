-- Every assignment is stored before it is listed.
-- depends_on: {{ ref('regulars', 'action_store') }}
{% set columns = regulars.get_action_columns() | join(', ') %}

with assignments as (
    select {{ columns }}, not is_holdout as is_listed from {{ ref('regulars', 'int_new_actions') }}
    union all
    select {{ columns }}, is_listed from {{ ref('regulars', 'int_active_actions') }}
),

recommendations as (
    {{ regulars.select_optional('recommendations', 'customer_recommendations', {
        'customer_id': 'string', 'list_name': 'string', 'rank': 'int', 'product_id': 'string',
    }) }}
),

offers as (
    select
        recommendations.customer_id,
        recommendations.product_id
    from recommendations
    inner join {{ ref('regulars', 'int_products') }} as products on recommendations.product_id = products.product_id
    where recommendations.list_name = 'next_basket' and recommendations.rank = 1 and not products.is_sensitive
),

with_options as (
    select distinct customer_id from {{ ref('regulars', 'int_action_options') }}
)

select
    customers.customer_id,
    coalesce(listed.action, 'nothing') as action,
    listed.expected_gain,
    listed.cost,
    case when listed.action is not null then offers.product_id end as product_id,
    listed.basis,
    customers.is_experiment_control or coalesce(assignments.is_holdout, false) as is_held_out,
    case
        when listed.action is not null then listed.reason
        when customers.is_experiment_control then 'In the control group of an experiment'
        when assignments.is_holdout then 'Held out, to measure what ' || assignments.action || ' achieves'
        when assignments.action is not null
            then 'Cooling down after ' || assignments.action || ' on ' || cast(assignments.assigned_on as string)
        when with_options.customer_id is not null then 'The budget and capacity gain more elsewhere'
        else 'No action is due'
    end as reason,
    listed.assigned_on,
    customers.value_at_risk,
    case when listed.action is not null then cast(row_number() over (
        order by
            listed.action is null asc,
            listed.expected_gain desc nulls last,
            customers.value_at_risk desc,
            customers.customer_value desc nulls last,
            customers.customer_id asc
    ) as int) end as priority
from {{ ref('regulars', 'int_customer_audiences') }} as customers
left join assignments on customers.customer_id = assignments.customer_id
left join assignments as listed on customers.customer_id = listed.customer_id and listed.is_listed
left join offers on customers.customer_id = offers.customer_id
left join with_options on customers.customer_id = with_options.customer_id
