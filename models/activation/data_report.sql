select * from {{ ref('regulars', 'int_row_count_findings') }}
{% for source in regulars.collect_declared('findings') %}
    union all
    select
        *,
        false as is_part_of_total
    from {{ ref('regulars', source) }}
{% endfor %}
