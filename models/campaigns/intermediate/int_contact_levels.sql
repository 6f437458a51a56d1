{{ regulars.configure_model(materialized='view') }}

{% set weekday = "case (" ~ regulars.get_period_number("'day'", 'contacts.sent_on')
    ~ ") % 7 when 0 then 'Monday' when 1 then 'Tuesday'"
    ~ " when 2 then 'Wednesday' when 3 then 'Thursday' when 4 then 'Friday' when 5 then 'Saturday' when 6 then 'Sunday' end" %}
{% set dimensions = {
    'segment': 'segments.segment',
    'weekday': weekday,
    'hour': "lpad(cast(contacts.sent_hour as string), 2, '0')",
    'recent_contacts': "case when features.recent_contacts < 5 then cast(features.recent_contacts as string)"
        ~ " when features.recent_contacts >= 5 then '5+' end",
    'audience': 'contacts.audience',
} %}

-- One row per contact and breakdown dimension.
with contacts as (
    select
        contacts.*,
        {% for name, level in dimensions.items() %}
            {{ level }} as by_{{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('regulars', 'int_contact_outcomes') }} as contacts
    inner join {{ ref('regulars', 'int_contact_features') }} as features on contacts.row_key = features.example_key
    inner join {{ ref('regulars', 'int_campaign_segments') }} as segments on contacts.row_key = segments.example_key
)

{% for name in dimensions %}
    select
        *,
        '{{ name }}' as kind,
        '{{ name }}' as dimension,
        by_{{ name }} as level_name
    from contacts
    where by_{{ name }} is not null
    union all
{% endfor %}
{% for input, key, kind in [('campaign_contacts', 'row_key', 'contact attribute'),
    ('customers', 'customer_id', 'customer attribute')] %}
    select
        contacts.*,
        '{{ kind }}' as kind,
        levels.attribute as dimension,
        levels.level_name
    from contacts
    inner join {{ ref('regulars', 'int_attribute_levels') }} as levels
        on contacts.{{ key }} = levels.row_key and levels.input = '{{ input }}'
    where levels.column_name not in (select leaks.column_name from {{ ref('regulars', 'int_uplift_leaks') }} as leaks)
    {{ 'union all' if not loop.last }}
{% endfor %}
