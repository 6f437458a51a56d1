{% set attributes = regulars.get_input_attributes('subscriptions') %}

-- `ended_on` is null if it is after the as-of date. Within a customer, `row_key` sorts by start.
select
    staged.customer_id || ' ' || cast(100000 + row_number() over (
        partition by staged.customer_id
        order by
            staged.started_at, staged.ended_at nulls last, staged.subscription_id nulls last, staged.amount nulls last,
            staged.billing_months nulls last{{ ',' if attributes }}
            {% for attribute in attributes %}
                staged.{{ attribute.name }} nulls last{{ ',' if not loop.last }}
            {% endfor %}
    ) as string) as row_key,
    staged.customer_id,
    staged.subscription_id,
    staged.plan,
    {{ regulars.select_attribute_columns('subscriptions', 'staged') }}
    staged.started_at as started_on,
    case when staged.ended_at <= settings.as_of then staged.ended_at end as ended_on,
    staged.amount,
    cast(coalesce(staged.billing_months, 1) as int) as billing_months
from {{ ref('regulars', 'stg_subscriptions') }} as staged
cross join {{ ref('regulars', 'settings') }} as settings
where staged.exclusion_reason is null and staged.started_at <= settings.as_of
