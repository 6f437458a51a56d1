{#- The SQL that turns text into values, for files and relations alike. Each parser gives null for text that it cannot
    parse. The select_* macros take a query of distinct `raw_value`s and add one column per candidate format. -#}

{% macro nullify_missing(text) -%}
    case when lower({{ text }}) not in ({{ regulars.quote_literals(['null', 'nan', 'na', 'n/a', '#n/a', 'none', '\\n']) }}) then {{ text }} end
{%- endmacro %}

{#- 007 stays 007, and 17850.0 becomes 17850. `text` is `column` as trimmed text. -#}
{% macro parse_id(column, family, text) -%}
    {%- if family == 'integer' -%}
        cast({{ column }} as string)
    {%- else -%}
        case
            {% if family == 'fraction' -%}
            when {{ column }} = round({{ column }}) then cast(try_cast({{ column }} as decimal(38, 0)) as string)
            {%- else -%}
            when {{ text }} like '%.0' and {{ regulars.matches_pattern(text, '^[0-9]+[.]0$') }} then replace({{ text }}, '.0', '')
            {%- endif %}
            else {{ regulars.nullify_missing(text) }}
        end
    {%- endif -%}
{%- endmacro %}

{% macro parse_boolean(text) -%}
    case
        when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '1.0', 'ja', 'oui', 'wahr', 'vrai') then true
        when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '0.0', 'nein', 'non', 'falsch', 'faux') then false
    end
{%- endmacro %}

{#- Adds `decimal_point` and `decimal_comma`. -#}
{% macro select_number_candidates(raw_values) %}
    {%- set exponent = '([eE][-+]?[0-9]+)?$' -%}
    {%- set point_pattern = '^[0-9]*([.][0-9]*)?' ~ exponent ~ '|^[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}([.][0-9]*)?$' -%}
    {%- set comma_pattern = '^[0-9]*(,[0-9]*)?' ~ exponent ~ '|^[1-9][0-9]{0,2}([.][0-9]{3})+(,[0-9]*)?$' -%}
    {%- set ascii_value = "translate(raw_value, '０１２３４５６７８９．，－', '0123456789.,-')" -%}
    with without_symbols as (
        select raw_value, {{ regulars.remove_pattern(ascii_value, "[ \u00a0\u202f'’$£€¥₹]|USD|EUR|GBP|CHF") }} as signed_digits
        from ({{ raw_values }}) as raw_values
    ),
    without_sign as (
        select
            raw_value,
            case when {{ regulars.matches_pattern('signed_digits', '^[(].*[)]$|^[-−]|-$') }} then '-' else '' end as minus_sign,
            coalesce(
                nullif(regexp_extract(signed_digits, '^[(](.*)[)]$', 1), ''),
                nullif(regexp_extract(signed_digits, '^[-−+](.*)$', 1), ''),
                regexp_extract(signed_digits, '^(.*?)-?$', 1)
            ) as digits
        from without_symbols
    )
    select
        raw_value,
        case when {{ regulars.matches_pattern('digits', point_pattern) }}
            then try_cast(minus_sign || replace(digits, ',', '') as double) end as decimal_point,
        case when {{ regulars.matches_pattern('digits', comma_pattern) }}
            then try_cast(minus_sign || replace(replace(digits, '.', ''), ',', '.') as double) end as decimal_comma
    from without_sign
{% endmacro %}

{#- ISO 8601, Unix time in seconds, milliseconds or microseconds, and spreadsheet serial dates. -#}
{% macro parse_unambiguous_timestamp(text) -%}
    {%- set iso_date = '^[0-9]{4}-[0-9]{2}-[0-9]{2}' -%}
    case
        when {{ regulars.matches_pattern(text, iso_date ~ '([ T][0-9:.]+)?$') }} then try_cast({{ text }} as timestamp)
        when {{ regulars.matches_pattern(text, '^1[0-9]{9}([0-9]{3}){0,2}$') }}
            then {{ regulars.to_local_time(regulars.convert_from_epoch('try_cast(substr(' ~ text ~ ', 1, 10) as bigint)')) }}
        when {{ regulars.matches_pattern(text, iso_date ~ '[ T][0-9]{2}:[0-9]{2}:[0-9.]+(Z|[-+][0-9]{2}:[0-9]{2})$') }}
            then {{ regulars.to_local_time(text) }}
        when {{ regulars.matches_pattern(text, '^[2-6][0-9]{4}([.][0-9]+)?$') }}
            then {{ regulars.to_local_time(regulars.convert_from_epoch('round((try_cast(' ~ text ~ ' as double) - 25569) * 86400)'), 'UTC') }}
    end
{%- endmacro %}

{#- Adds `dmy`, `mdy` and `ymd`. A leading four-digit year or a month name fixes the order, so all three are equal. -#}
{% macro select_date_candidates(raw_values) %}
    {%- set part = '([0-9]+|[a-z]+)(?:st|nd|rd|th)?' -%}
    {%- set pattern = '^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?' ~ [part, part, '([0-9]+)'] | join('[-/., ]+')
        ~ '(?:(?:[t, ]+| at )([0-9]{1,2})(:[0-9:.]+)(?: ?([ap])m)?(?: ?(z|utc|gmt|[-+][0-9]{2})(?::?([0-9]{2}))?)?)?$' -%}
    {%- set groups = ['part_1', 'part_2', 'part_3', 'hours', 'minutes_seconds', 'meridiem', 'zone_hours', 'zone_minutes'] -%}
    {%- set orders = {'dmy': [3, 2, 1], 'mdy': [3, 1, 2], 'ymd': [1, 2, 3]} -%}
    with delimited as (
        select
            raw_value,
            case
                when {{ regulars.matches_pattern('raw_value', '^(19|20)[0-9]{6}([.]0+)?$') }}
                    then substr(raw_value, 1, 4) || '-' || substr(raw_value, 5, 2) || '-' || substr(raw_value, 7, 2)
                else lower(raw_value)
            end as date_text
        from ({{ raw_values }}) as raw_values
    ),
    parts as (
        select raw_value {%- for name in groups %}, regexp_extract(date_text, '{{ pattern }}', {{ loop.index }}) as {{ name }}{% endfor %}
        from delimited
    ),
    iso_parts as (
        select
            raw_value,
            {%- for order, indexes in orders.items() %}
            case
                when length(part_1) = 4 and {{ regulars.matches_pattern('part_1', '^[0-9]') }} then {{ regulars.format_iso_date(1, 2, 3) }}
                when {{ regulars.matches_pattern('part_1', '^[a-z]') }} then {{ regulars.format_iso_date(3, 1, 2) }}
                when {{ regulars.matches_pattern('part_2', '^[a-z]') }} then {{ regulars.format_iso_date(3, 2, 1) }}
                else {{ regulars.format_iso_date(*indexes) }}
            end as {{ order }},
            {%- endfor %}
            lpad(case meridiem
                when '' then hours
                else cast(try_cast(hours as int) % 12 + case when meridiem = 'p' then 12 else 0 end as string)
            end, 2, '0') || minutes_seconds || case length(minutes_seconds) when 0 then ':00:00' when 3 then ':00' else '' end as iso_time,
            case
                when zone_hours in ('z', 'utc', 'gmt') then '+00:00'
                when zone_hours <> '' then zone_hours || ':' || lpad(zone_minutes, 2, '0')
            end as utc_offset
        from parts
    )
    select
        raw_value
        {%- for order in orders %},
        case
            when utc_offset is null then try_cast({{ order }} || ' ' || iso_time as timestamp)
            else {{ regulars.to_local_time(order ~ " || ' ' || iso_time || utc_offset") }}
        end as {{ order }}
        {%- endfor %}
    from iso_parts
{% endmacro %}

{#- The arguments are the indexes of the part_<n> columns that hold the year, month and day. -#}
{% macro format_iso_date(year, month, day) -%}
    case length(part_{{ year }})
        when 4 then part_{{ year }}
        when 2 then case when part_{{ year }} < '69' then '20' else '19' end || part_{{ year }}
    end
    || '-' || case
        when {{ regulars.matches_pattern('part_' ~ month, '^[a-z]{3}') }} then cast(cast(
            (nullif(instr('jan feb mar apr may jun jul aug sep oct nov dec', substr(part_{{ month }}, 1, 3)), 0) + 3) / 4 as int
        ) as string)
        else part_{{ month }}
    end
    || '-' || case when length(part_{{ day }}) <= 2 then part_{{ day }} end
{%- endmacro %}
