{#- Days, weeks (from Monday) and months as consecutive integers. `grain` is SQL that gives 'day', 'week' or
    'month'. -#}
{% macro get_period_number(grain, day) -%}
    {%- set days = regulars.count_days("date '1900-01-01'", day) -%}
    cast(case {{ grain }}
        when 'day' then {{ days }}
        when 'week' then floor({{ days }} / 7)
        else (year({{ day }}) - 1900) * 12 + month({{ day }}) - 1
    end as int)
{%- endmacro %}

{% macro get_period_start(grain, number) -%}
    case {{ grain }}
        when 'day' then date '1900-01-01' + cast({{ number }} as int)
        when 'week' then date '1900-01-01' + cast(7 * ({{ number }}) as int)
        else make_date(cast(1900 + floor(({{ number }}) / 12) as int), cast((({{ number }}) % 12 + 12) % 12 + 1 as int), 1)
    end
{%- endmacro %}

{#- Whole months from one day to another. The end of a short month completes a month that began on the 31st. -#}
{% macro count_completed_months(earlier, later) -%}
    cast(
        12 * (year({{ later }}) - year({{ earlier }})) + month({{ later }}) - month({{ earlier }})
        - case when day({{ later }}) < day({{ earlier }}) and {{ later }} <> last_day({{ later }}) then 1 else 0 end
        as int
    )
{%- endmacro %}
