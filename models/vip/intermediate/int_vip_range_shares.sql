{{ regulars.configure_model() }}

{% set smoothing = 10 %}

-- Numeric attributes are binned into deciles without splitting ties. Categories with under 2% of customers are pooled.
with distinct_values as (
    select
        attribute,
        may_leak,
        number_value,
        text_value,
        count(*) as customers,
        count(*) filter (where is_vip) as vips
    from {{ ref('regulars', 'int_vip_attribute_values') }}
    where cohort_role = 'fit'
    group by attribute, may_leak, number_value, text_value
),

number_deciles as (
    select
        *,
        -- Deciles are numbered from the maximum, so that a few high values above one large tie get their own range.
        floor(
            10 * (sum(customers) over (partition by attribute order by number_value desc rows unbounded preceding) - 1)
            / sum(customers) over (partition by attribute)
        ) as decile
    from distinct_values
    where number_value is not null
),

number_ranges as (
    select
        attribute,
        may_leak,
        case when row_number() over (partition by attribute order by decile desc) > 1 then min(number_value) end
            as lower_bound,
        lead(min(number_value)) over (partition by attribute order by decile desc) as upper_bound,
        sum(customers) as customers,
        sum(vips) as vips
    from number_deciles
    group by attribute, may_leak, decile
),

other_values as (
    select
        *,
        50 * customers >= sum(customers) over (partition by attribute) as is_common
    from distinct_values
),

other_ranges as (
    select
        attribute,
        may_leak,
        case when text_value is null then 'blank' when is_common then 'category' else 'pooled' end as range_kind,
        case when is_common then text_value end as category,
        sum(customers) as customers,
        sum(vips) as vips
    from other_values
    where number_value is null
    group by 1, 2, 3, 4
),

ranges as (
    select
        attribute,
        may_leak,
        'number' as range_kind,
        case
            when lower_bound is null and upper_bound is null then 'any'
            when lower_bound is null then 'under ' || {{ regulars.format_number('upper_bound', 6) }}
            when upper_bound is null then {{ regulars.format_number('lower_bound', 6) }} || ' and over'
            else {{ regulars.format_number('lower_bound', 6) }} || ' to under ' || {{ regulars.format_number('upper_bound', 6) }}
        end as range_label,
        lower_bound,
        upper_bound,
        null as category,
        cast(vips as bigint) as vips,
        cast(customers - vips as bigint) as other_customers
    from number_ranges

    union all

    select
        attribute,
        may_leak,
        range_kind,
        case range_kind when 'category' then category when 'pooled' then '(rare values)' else '(no value)' end as range_label,
        null as lower_bound,
        null as upper_bound,
        category,
        cast(vips as bigint) as vips,
        cast(customers - vips as bigint) as other_customers
    from other_ranges
),

base_rates as (
    select
        *,
        cast(sum(vips) over by_attribute as double) as all_vips,
        cast(sum(other_customers) over by_attribute as double) as all_others,
        sum(vips) over by_attribute / sum(vips + other_customers) over by_attribute as vip_rate,
        count(*) over by_attribute as range_count
    from ranges
    window by_attribute as (partition by attribute)
)

-- Additive smoothing: {{ smoothing }} pseudo-customers per range at the overall VIP rate shrink small ranges' ratios towards 1.
select
    *,
    (vips + {{ smoothing }} * vip_rate) / (all_vips + {{ smoothing }} * vip_rate * range_count) as share_of_vips,
    (other_customers + {{ smoothing }} * (1 - vip_rate))
    / (all_others + {{ smoothing }} * (1 - vip_rate) * range_count) as share_of_others
from base_rates
where all_vips >= 5 and all_others >= 5
