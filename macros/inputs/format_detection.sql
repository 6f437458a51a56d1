{#- Each macro returns the column of `candidates` that parses the most values. Two formats that parse equally many,
    with different results, raise an error unless the input's decimal_mark or date_order is set. -#}

{#- Returns none for an attribute that is text: a value looks like a code or phone number, or too many are not numbers. -#}
{% macro detect_number_format(input_name, label, candidates, is_attribute) %}
    {% set query %}
        select
            count(decimal_comma) > count(decimal_point) as is_comma,
            case when count(decimal_comma) = count(decimal_point)
                then min(case when decimal_point <> decimal_comma then raw_value end) end as ambiguous_value,
            count(*) = 0
            or count(coalesce(decimal_point, decimal_comma)) filter (where {{ regulars.matches_pattern('raw_value', '^[+]|^0[0-9]| ') }}) > 0
            or count(*) - greatest(count(decimal_point), count(decimal_comma)) > least(3, floor(count(*) / 10)) as is_text
        from ({{ candidates }}) as candidates
    {% endset %}
    {% set is_comma, ambiguous_value, is_text = run_query(query).rows[0].values() %}
    {% set decimal_mark = regulars.get_input_spec(input_name).get('decimal_mark') %}
    {% if is_attribute and is_text %}
        {{ return(none) }}
    {% elif ambiguous_value is not none and not decimal_mark %}
        {{ regulars.raise_input_error(input_name, 'the numbers in column ' ~ label ~ ' are ambiguous. In "' ~ ambiguous_value
            ~ '" the separator may mark decimals or thousands. Add decimal_mark: "." or decimal_mark: "," beside `from`.') }}
    {% endif %}
    {{ return('decimal_comma' if decimal_mark == ',' or (is_comma and not decimal_mark) else 'decimal_point') }}
{% endmacro %}

{#- With two-digit years nearly every date also parses as ymd, so ymd competes only if its date range is no wider. -#}
{% macro detect_date_order(input_name, label, candidates) %}
    {% set query %}
        select
            count(mdy) > count(dmy) as is_month_first,
            coalesce(
                case when count(dmy) = count(mdy) then min(case when dmy <> mdy then raw_value end) end,
                case when count(ymd) >= greatest(count(dmy), count(mdy))
                    and max(ymd) - min(ymd) <= max(coalesce(dmy, mdy)) - min(coalesce(dmy, mdy))
                    then min(case when coalesce(dmy, mdy) <> ymd then raw_value end) end
            ) as ambiguous_value
        from ({{ candidates }}) as candidates
    {% endset %}
    {% set is_month_first, ambiguous_value = run_query(query).rows[0].values() %}
    {% if ambiguous_value is not none %}
        {{ regulars.raise_input_error(input_name, 'the dates in column ' ~ label ~ ' are ambiguous. In "' ~ ambiguous_value
            ~ '" the order of day, month and year is not clear. Add date_order: dmy, mdy or ymd beside `from`.') }}
    {% endif %}
    {{ return('mdy' if is_month_first else 'dmy') }}
{% endmacro %}
