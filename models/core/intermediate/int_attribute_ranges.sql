-- The bins of each usable attribute in reports: its 12 most frequent values, or the quartiles of a number.
with value_counts as (
    select
        sampled.column_name,
        sampled.number_value,
        sampled.text_value,
        count(*) as row_count
    from {{ ref('regulars', 'int_attribute_sample') }} as sampled
    inner join {{ ref('regulars', 'customer_attributes') }} as attributes on sampled.column_name = attributes.column_name
    where attributes.is_used and (sampled.number_value is not null or sampled.text_value is not null)
    group by sampled.column_name, sampled.number_value, sampled.text_value
),

ranked as (
    select
        *,
        count(number_value) over (partition by column_name) > 6 as is_binned,
        sum(row_count) over (partition by column_name order by number_value)
        / sum(row_count) over (partition by column_name) as cumulative_share,
        row_number() over (partition by column_name order by row_count desc, text_value asc, number_value asc) as frequency_rank
    from value_counts
)

select
    column_name,
    {% for quartile in [1, 2, 3] %}
        min(number_value) filter (where is_binned and cumulative_share >= {{ quartile / 4 }}) as bound_{{ quartile }},
    {% endfor %}
    array_agg(text_value) filter (where frequency_rank <= 12) as common_values
from ranked
group by column_name
