{{ regulars.configure_model() }}

select
    features.*,
    case when not features.is_today then contacts.campaign_id end as campaign_id,
    contacts.variant,
    contacts.is_control,
    contacts.converted,
    not features.is_today and contacts.converted is not null as is_known,
    {% for input, alias in [('campaign_contacts', 'contacts'), ('customers', 'customers')] %}
        {% for attribute in regulars.get_used_attributes(input) %}
            {{ alias }}.{{ attribute.column_name }},
        {% endfor %}
    {% endfor %}
    contacts.weight
from {{ ref('regulars', 'int_contact_features') }} as features
inner join {{ ref('regulars', 'int_customers') }} as customers on features.customer_id = customers.customer_id
left join {{ ref('regulars', 'int_contacts') }} as contacts on features.contact_key = contacts.row_key
left join {{ ref('regulars', 'int_campaigns') }} as campaigns on contacts.campaign_id = campaigns.campaign_id
where features.is_today or campaigns.is_modelled
