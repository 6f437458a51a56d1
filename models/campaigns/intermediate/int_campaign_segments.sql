{{ regulars.configure_model() }}

{% set segment_setting = (var('regulars_campaign_segment') or 'segment') | string | lower %}
{% set matches = [] %}
{% for input, key in [('campaign_contacts', 'contact_key'), ('customers', 'customer_id')] %}
    {% for attribute in regulars.get_used_attributes(input) if attribute.attribute | lower == segment_setting %}
        {% do matches.append((attribute.column_name, key)) %}
    {% endfor %}
{% endfor %}
{% set is_by_persona = segment_setting == 'persona' and regulars.is_module_enabled('segments') %}
{% if execute and not flags.EMPTY and var('regulars_campaign_segment') and not (matches or is_by_persona) %}
    {{ regulars.raise_error('regulars_campaign_segment: there is no usable attribute named ' ~ segment_setting
        ~ '. See customer_attributes.') }}
{% endif %}
-- depends_on: {{ ref('regulars', 'int_attribute_levels') }}

-- The default segment is the purchase stage before the send date. Current segments would leak the campaign's outcome.
with date_coverage as (
    select count(sent_on) > 0 as has_dates from {{ ref('regulars', 'int_contacts') }}
)

select
    examples.example_key,
    examples.customer_id,
    examples.is_today,
    {% if is_by_persona %}
        coalesce(personas.segment_name, 'no persona')
    {% elif matches %}
        coalesce(levels.level_name, '(blank)')
    {% else %}
        case
            when examples.cutoff_date is null or not date_coverage.has_dates or {{ not regulars.has_input('order_lines') }}
                then 'all'
            when examples.purchases is null then 'no purchase yet'
            when examples.purchases = 1 then 'one purchase'
            when examples.days_since_purchase < 90 then 'active repeat buyers'
            else 'lapsed repeat buyers'
        end
    {% endif %}
        as segment
from {{ ref('regulars', 'int_contact_features') }} as examples
cross join date_coverage
{% if is_by_persona %}
    left join {{ ref('regulars', 'customer_segments') }} as personas
        on examples.customer_id = personas.customer_id and personas.method = 'persona'
{% elif matches %}
    left join {{ ref('regulars', 'int_attribute_levels') }} as levels
        on examples.{{ matches[0][1] }} = levels.row_key and levels.column_name = '{{ matches[0][0] }}'
{% endif %}
