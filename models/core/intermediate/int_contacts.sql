{% set attributes = regulars.get_input_attributes('campaign_contacts') %}

-- Within a customer, `row_key` sorts by time of sending.
select
    staged.customer_id || ' ' || cast(100000 + row_number() over (
        partition by staged.customer_id
        order by
            staged.sent_at nulls first, staged.campaign_id, staged.variant nulls last, staged.converted nulls last,
            staged.revenue nulls last, staged.audience nulls last
            {% for attribute in attributes %}, staged.{{ attribute.name }} nulls last{% endfor %}
    ) as string) as row_key,
    staged.campaign_id,
    staged.customer_id,
    coalesce(staged.variant, 'control') as variant,
    staged.is_control,
    staged.converted,
    cast(staged.sent_at as date) as sent_on,
    cast(hour(staged.sent_at) as int) as sent_hour,
    staged.revenue,
    staged.cost,
    staged.audience,
    {{ regulars.select_attribute_columns('campaign_contacts', 'staged') }}
    case
        when bool_and(staged.assignment_probability is not null) over (partition by staged.campaign_id)
            then 1 / staged.assignment_probability
        else 1
    end as weight,
    staged.assignment_probability
from {{ ref('regulars', 'stg_campaign_contacts') }} as staged
cross join {{ ref('regulars', 'settings') }} as settings
where staged.exclusion_reason is null and coalesce(cast(staged.sent_at as date) <= settings.as_of, true)
