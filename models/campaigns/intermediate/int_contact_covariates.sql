{{ regulars.configure_model() }}

-- One row per contact with a known outcome, with what was known before the send.
select
    outcomes.row_key,
    outcomes.campaign_id,
    outcomes.variant,
    outcomes.is_control,
    contacts.converted,
    outcomes.revenue,
    outcomes.weight,
    cast(features.cutoff_date + 1 as string) as send,
    {{ regulars.get_period_number("'day'", 'features.cutoff_date') }} as send_day,
    outcomes.sent_hour,
    outcomes.audience,
    {% for input, alias in [('campaign_contacts', 'contacts'), ('customers', 'customers')] %}
        {% for attribute in regulars.get_used_attributes(input) %}
            {{ alias }}.{{ attribute.column_name }},
        {% endfor %}
    {% endfor %}
    features.cutoff_date,
    features.days_since_purchase,
    features.days_since_first_purchase,
    features.purchases,
    features.recent_purchases,
    features.spend,
    features.recent_contacts
from {{ ref('regulars', 'int_contact_outcomes') }} as outcomes
inner join {{ ref('regulars', 'int_contacts') }} as contacts on outcomes.row_key = contacts.row_key
inner join {{ ref('regulars', 'int_contact_features') }} as features on outcomes.row_key = features.example_key
inner join {{ ref('regulars', 'int_customers') }} as customers on outcomes.customer_id = customers.customer_id
where outcomes.converted is not null
