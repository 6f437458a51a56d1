{% macro count_days(earlier, later) -%}
    {% if target.type == 'duckdb' %}cast(({{ later }}) - ({{ earlier }}) as int){% else %}datediff({{ later }}, {{ earlier }}){% endif %}
{%- endmacro %}

{#- Converts `instant`, a zoned timestamp or ISO 8601 text, to local time in `zone`: regulars_time_zone by default. -#}
{% macro to_local_time(instant, zone=none) -%}
    {%- set zone_name = regulars.quote_literal(zone or var('regulars_time_zone')) -%}
    {% if target.type == 'duckdb' %}timezone({{ zone_name }}, try_cast({{ instant }} as timestamptz))
    {%- else %}from_utc_timestamp(try_cast({{ instant }} as timestamp), {{ zone_name }}){% endif %}
{%- endmacro %}

{% macro convert_from_epoch(seconds) -%}
    {{ 'to_timestamp' if target.type == 'duckdb' else 'timestamp_seconds' }}({{ seconds }})
{%- endmacro %}

{% macro to_epoch_seconds(instant) -%}
    {% if target.type == 'duckdb' %}cast(floor(epoch({{ instant }})) as bigint){% else %}unix_seconds({{ instant }}){% endif %}
{%- endmacro %}

{#- The day of the month is clamped to the last day of the resulting month. -#}
{% macro add_months(day, months) -%}
    {% if target.type == 'duckdb' %}cast({{ day }} + to_months(cast({{ months }} as int)) as date)
    {%- else %}add_months({{ day }}, cast({{ months }} as int)){% endif %}
{%- endmacro %}

{% macro get_zoned_timestamp_type() -%}
    timestamp{{ ' with time zone' if target.type == 'duckdb' }}
{%- endmacro %}
