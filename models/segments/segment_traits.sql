{{ regulars.configure_model() }}

{% set numeric_columns = regulars.get_segment_behaviours() | list
    + regulars.get_used_attributes('customers') | selectattr('kind', 'eq', 'number') | map(attribute='column_name') | list %}

with members as (
    select
        members.method,
        members.segment_id,
        features.*
    from {{ ref('regulars', 'int_segment_features') }} as features
    inner join {{ ref('regulars', 'int_segment_members') }} as members on features.customer_id = members.customer_id
    where features.is_in_sample and members.is_primary
),

numeric_values as (
    {% for column in numeric_columns or ['cast(null as double)'] %}
        select
            method,
            segment_id,
            '{{ column }}' as column_name,
            {{ column }} as numeric_value
        from members
        where {{ column }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Numeric features are compared by midrank, which is robust to outliers.
ranked as (
    select
        *,
        2 * rank() over (partition by method, column_name order by numeric_value) - 2
        + count(*) over (partition by method, column_name, numeric_value) as doubled_rank,
        count(*) over (partition by method, column_name) as value_count,
        median(numeric_value) over (partition by method, column_name) as overall_value
    from numeric_values
),

levels as (
    select
        members.method,
        members.segment_id,
        levels.column_name,
        levels.level_name,
        count(*) / sum(count(*)) over (partition by members.method, members.segment_id, levels.column_name) as share,
        sum(count(*)) over (partition by members.method, levels.column_name, levels.level_name)
        / sum(count(*)) over (partition by members.method, levels.column_name) as overall_share
    from members
    inner join {{ ref('regulars', 'int_attribute_levels') }} as levels
        on members.customer_id = levels.row_key and levels.input = 'customers'
    where levels.column_name not in ({{ regulars.quote_literals(numeric_columns) }})
    group by members.method, members.segment_id, levels.column_name, levels.level_name
),

differences as (
    select
        method,
        segment_id,
        column_name,
        'median' as level_name,
        median(numeric_value) as segment_value,
        overall_value,
        sqrt(3) * (sum(doubled_rank) / (count(*) * value_count) - 1) as distance
    from ranked
    group by method, segment_id, column_name, overall_value, value_count

    union all

    select
        method,
        segment_id,
        column_name,
        level_name,
        share as segment_value,
        overall_share as overall_value,
        coalesce({{ regulars.divide_safely('share - overall_share', 'sqrt(overall_share * (1 - overall_share))') }}, 0)
            as distance
    from levels
)

select
    differences.method,
    differences.segment_id,
    features.feature,
    differences.level_name,
    differences.segment_value,
    differences.overall_value,
    round(differences.distance, 6) as distance,
    features.is_clustered and differences.method <> 'load_shape' as is_clustered,
    case
        when features.kind = 'category' and differences.distance >= 0.25 and differences.level_name not like '(%)'
            then features.feature || ' ' || differences.level_name
        when features.kind = 'number' and differences.distance >= 0.25 then features.high_words
        when features.kind = 'number' and differences.distance <= -0.25 then features.low_words
    end as words
from differences
inner join {{ ref('regulars', 'int_segment_feature_list') }} as features on differences.column_name = features.column_name
