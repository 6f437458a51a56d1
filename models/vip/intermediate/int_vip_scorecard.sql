{{ regulars.configure_model() }}

with ranges as (
    select * from {{ ref('regulars', 'vip_range_scores') }}
),

-- A value that is absent from the training cohorts takes `neutral_score`, the score of a ratio of 1.
attributes as (
    select
        attribute,
        weight,
        10 / max(ratio) as neutral_score,
        max(score) filter (where range_kind = 'pooled') as pooled_score,
        max(score) filter (where range_kind = 'blank') as blank_score
    from ranges
    group by attribute, weight
),

attribute_scores as (
    select
        attribute_values.customer_id,
        attributes.weight * coalesce(
            number_ranges.score,
            categories.score,
            case
                when attribute_values.text_value is not null then attributes.pooled_score
                when attribute_values.number_value is null then attributes.blank_score
            end,
            attributes.neutral_score
        ) as weighted_score
    from {{ ref('regulars', 'int_vip_attribute_values') }} as attribute_values
    inner join attributes on attribute_values.attribute = attributes.attribute
    left join ranges as number_ranges
        on
            attribute_values.attribute = number_ranges.attribute
            and number_ranges.range_kind = 'number'
            and attribute_values.number_value >= coalesce(number_ranges.lower_bound, -1e308)
            and attribute_values.number_value < coalesce(number_ranges.upper_bound, 1e308)
    left join ranges as categories
        on
            attribute_values.attribute = categories.attribute
            and categories.range_kind = 'category'
            and attribute_values.text_value = categories.range_label
)

-- Summing decimals makes the result independent of row order.
select
    customer_id,
    cast(round(sum(cast(weighted_score as decimal(18, 10))), 6) as double) as vip_score
from attribute_scores
group by customer_id
