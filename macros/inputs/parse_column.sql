{#- Chooses the parser for `column` of `query`, from its type `family` and declared `kind`. Returns SQL for its `value`,
    for the `text` that must parse (null if missing), and for the `join` that `value` needs, if any. -#}
{% macro parse_column(input_name, query, column, family, kind, label) %}
    {% set text = 'nullif(trim(cast(' ~ column ~ " as string)), '')" %}
    {% set non_missing, is_number = regulars.nullify_missing(text), family in ('integer', 'fraction') %}
    {% set parsed = {'value': text, 'label': label, 'kind': kind} %}
    {% if kind == 'id' %}
        {% do parsed.update(value=regulars.parse_id(column, family, text)) %}
    {% elif kind == 'boolean' %}
        {% do parsed.update(value=regulars.parse_boolean(text), text=non_missing) %}
    {% elif kind in ('date', 'timestamp') and family in ('day', 'instant') %}
        {% do parsed.update(value=regulars.to_local_time(column) if family == 'instant' else column) %}
    {% elif kind in ('date', 'timestamp') %}
        {% set date_text = regulars.parse_id(column, family, text) if is_number else non_missing %}
        {% set unambiguous = regulars.parse_unambiguous_timestamp(date_text if is_number else text) %}
        {% set remainder = 'case when ' ~ unambiguous ~ ' is null then ' ~ date_text ~ ' end' %}
        {% set candidates = regulars.select_date_candidates(regulars.select_raw_values(query, remainder)) %}
        {% set order = regulars.get_input_spec(input_name).get('date_order') or regulars.detect_date_order(input_name, label, candidates) %}
        {% do parsed.update(regulars.join_lookup(column, remainder, candidates, order)) %}
        {% do parsed.update(value='coalesce(' ~ unambiguous ~ ', ' ~ parsed.value ~ ')') %}
    {% elif is_number and kind != 'text' %}
        {% set number = 'cast(' ~ column ~ ' as double)' %}
        {% do parsed.update(value='case when abs(' ~ number ~ ') < 1e308 then ' ~ number ~ ' end', text=non_missing) %}
    {% elif kind in ('number', 'money') or (kind == 'attribute' and family == 'text') %}
        {% set candidates = regulars.select_number_candidates(regulars.select_raw_values(query, non_missing)) %}
        {% set number_format = regulars.detect_number_format(input_name, label, candidates, kind == 'attribute') %}
        {% do parsed.update(regulars.join_lookup(column, non_missing, candidates, number_format)) if number_format %}
    {% endif %}
    {% if kind in ('money', 'date', 'timestamp') %}
        {% do parsed.update(value='try_cast(' ~ parsed.value ~ ' as ' ~ regulars.get_sql_type(kind) ~ ')') %}
    {% endif %}
    {{ return(parsed) }}
{% endmacro %}

{#- Replaces values that differ only in letter case with the most frequent of them. -#}
{% macro unify_letter_case(query, column, text) %}
    {% set raw_values = '(' ~ regulars.select_raw_values(query, text) ~ ') as raw_values' %}
    {% set has_variants = run_query('select count(*) > count(distinct lower(raw_value)) from ' ~ raw_values).rows[0][0] %}
    {% set lookup = 'select raw_value, first_value(raw_value) over (partition by lower(raw_value) order by row_count desc, raw_value)'
        ~ ' as canonical_value from ' ~ raw_values %}
    {{ return(regulars.join_lookup(column, text, lookup, 'canonical_value') if has_variants else {}) }}
{% endmacro %}

{% macro select_raw_values(query, text) -%}
    select raw_value, count(*) as row_count from (select {{ text }} as raw_value from ({{ query }}) as source_rows) as texts
    where raw_value is not null group by raw_value
{%- endmacro %}

{#- `lookup` has one row per distinct `text`, so each value is parsed once however many rows hold it. -#}
{% macro join_lookup(column, text, lookup, lookup_column) %}
    {% set alias = column ~ '_lookup' %}
    {% set join = 'left join (' ~ lookup ~ ') as ' ~ alias ~ ' on ' ~ text ~ ' = ' ~ alias ~ '.raw_value' %}
    {{ return({'value': alias ~ '.' ~ lookup_column, 'text': text, 'join': join}) }}
{% endmacro %}

{#- SQL for a message about the first of `parsed_columns` that fails to parse in a row; null if none does. -#}
{% macro describe_parse_error(parsed_columns) -%}
    {%- set expected = {
        'date': 'a date', 'timestamp': 'a date and time', 'boolean': 'yes or no', 'money': 'a number below 10^12',
        'number': 'a number', 'attribute': 'a number',
    } -%}
    case
        {%- for parsed in parsed_columns if parsed.text and parsed.kind in expected %}
        when {{ parsed.value }} is null and {{ parsed.text }} is not null
            then {{ regulars.quote_literal('column ' ~ parsed.label ~ ' holds "') }} || {{ parsed.text }}
            || '", which is not {{ expected[parsed.kind] }}'
        {%- endfor %}
        when false then cast(null as string)
    end
{%- endmacro %}
