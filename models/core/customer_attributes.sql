{% set included = var('regulars_include_attributes') | map('lower') | list %}
{% set excluded = var('regulars_exclude_attributes') | map('lower') | list %}
{% set email_or_phone_pattern = '^[^@ ]+@[^@ ]+[.][^@ ]+$|^[+(0]([-(). ]*[0-9]){8,}$|^[0-9]{3}[-. ][0-9]{3}[-. ][0-9]{4}$' %}
{% set date_pattern = '^[0-9]{1,4}[-/. ]([0-9]{1,2}|[A-Za-z]{3,9})[-/. ][0-9]{1,4}($|[ T][0-9]+:)' %}

with profiles as (
    select
        input,
        attribute,
        column_name,
        {{ regulars.remove_pattern('lower(attribute)', '[^a-z0-9]') }} as plain_name,
        count(number_value) > 0 as is_number,
        count(number_value) + count(text_value) as value_count,
        count(*) - count(number_value) - count(text_value) as null_count,
        count(distinct number_value) + count(distinct text_value) as distinct_count,
        max(number_value) - min(number_value) as number_range,
        bool_and(number_value = floor(number_value)) as is_integer,
        count(*) filter (where {{ regulars.matches_pattern('text_value', email_or_phone_pattern) }}) as contact_count,
        count(*) filter (where {{ regulars.matches_pattern('text_value', date_pattern) }}) as date_count
    from {{ ref('regulars', 'int_attribute_sample') }}
    group by input, attribute, column_name
),

screened as (
    select
        profiles.input,
        profiles.attribute,
        profiles.column_name,
        profiles.is_number,
        history_overlaps.measure,
        {{ regulars.is_name_suggesting('running_total') }} as has_suspect_name,
        case
            when lower(profiles.attribute) in ({{ regulars.quote_literals(excluded) }}) then 'excluded'
            when profiles.value_count = 0 then 'empty'
            when 2 * profiles.date_count > profiles.value_count then 'date'
            when
                10 * profiles.contact_count > profiles.value_count
                or {{ regulars.is_name_suggesting('contact') }}
                or (
                    {{ regulars.is_name_suggesting('identifier') }}
                    and profiles.distinct_count > least(20, profiles.value_count / 2)
                )
                then 'identifier'
            when profiles.distinct_count = 1 and profiles.null_count = 0 then 'constant'
            -- Nearly unique text and sequence numbers only identify rows.
            when not profiles.is_number and profiles.distinct_count > greatest(profiles.value_count / 2, 10) then 'identifier'
            when lower(profiles.attribute) in ({{ regulars.quote_literals(included) }}) then 'included'
            when
                profiles.is_integer and profiles.value_count > 100 and profiles.distinct_count = profiles.value_count
                and profiles.number_range < 2 * profiles.value_count
                then 'identifier'
            when {{ regulars.is_name_suggesting('protected') }} then 'protected'
            when
                history_overlaps.overlap >= 0.95
                or (history_overlaps.overlap >= 0.5 and {{ regulars.is_name_suggesting('running_total') }})
                then 'leak'
            else 'used'
        end as status
    from profiles
    left join {{ ref('regulars', 'int_attribute_history_overlap') }} as history_overlaps
        on profiles.column_name = history_overlaps.column_name
)

select
    input,
    attribute,
    column_name,
    case when is_number then 'number' else 'category' end as kind,
    status,
    status in ('used', 'included') as is_used,
    has_suspect_name,
    case status
        when 'excluded' then 'It is listed in regulars_exclude_attributes.'
        when 'empty' then 'It is empty throughout.'
        when 'constant' then 'It is the same for every customer.'
        when 'date' then 'It holds dates, which may lie after the day that a model looks from.'
        when 'identifier' then 'It looks like an identifier or a contact detail.'
        when 'protected' then 'It looks like a protected trait.'
        when 'leak' then 'It is a possible leak: it restates the ' || measure || ' up to today, which a model must not see.'
    end as reason
from screened
