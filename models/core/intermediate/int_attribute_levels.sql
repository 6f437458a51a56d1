{{ config(materialized='view') }}

select
    attributes.input,
    attributes.row_key,
    attributes.attribute,
    attributes.column_name,
    case
        when attributes.text_value is not null
            then case
                when array_contains(ranges.common_values, attributes.text_value) then attributes.text_value
                else '(other)'
            end
        when attributes.number_value is null then '(blank)'
        when ranges.bound_1 is null then {{ regulars.format_number('attributes.number_value') }}
        when attributes.number_value <= ranges.bound_1 then 'up to ' || {{ regulars.format_number('ranges.bound_1') }}
        {% for quartile in [2, 3] %}
            when attributes.number_value <= ranges.bound_{{ quartile }}
                then {{ regulars.format_number('ranges.bound_' ~ (quartile - 1)) }} || ' to '
                    || {{ regulars.format_number('ranges.bound_' ~ quartile) }}
        {% endfor %}
        else 'over ' || {{ regulars.format_number('ranges.bound_3') }}
    end as level_name
from {{ ref('regulars', 'int_attribute_values') }} as attributes
inner join {{ ref('regulars', 'int_attribute_ranges') }} as ranges on attributes.column_name = ranges.column_name
