{{ config(enabled=regulars.get_mapping_setting('regulars_features') | length > 0) }}

{% set sources = regulars.get_custom_features() %}

-- The features of regulars_features, from each customer's latest row with `known_on` on or before the cutoff.
with example_keys as (
    select * from {{ ref('regulars', 'int_example_keys') }}
)
{% for source in sources %}
    , latest_{{ source.topic }} as (
        select
            example_keys.customer_id,
            {% for column, feature in source.columns.items() %}
                {% set is_number = source.families[column] in ('integer', 'fraction', 'boolean') %}
                {% set value = 'source_rows.' ~ regulars.quote_identifier(column) %}
                {% if is_number %}
                    case when abs(cast({{ value }} as double)) < 1e30 then cast({{ value }} as double) end as {{ feature }},
                {% else %}
                    cast({{ value }} as string) as {{ feature }},
                {% endif %}
            {% endfor %}
            example_keys.cutoff_date
        from example_keys
        inner join {{ source.relation }} as source_rows
            on
                example_keys.customer_id = cast(source_rows.customer_id as string)
                and example_keys.cutoff_date >= cast(source_rows.known_on as date)
        qualify row_number() over (
            partition by example_keys.customer_id, example_keys.cutoff_date
            order by
                source_rows.known_on desc
                {% for column in source.columns %}, source_rows.{{ regulars.quote_identifier(column) }} nulls last{% endfor %}
        ) = 1
    )
{% endfor %}

select
    {% for source in sources %}
        {% for feature in source.columns.values() %}latest_{{ source.topic }}.{{ feature }}, {% endfor %}
    {% endfor %}
    example_keys.*
from example_keys
{% for source in sources %}
    left join latest_{{ source.topic }}
        on
            example_keys.customer_id = latest_{{ source.topic }}.customer_id
            and example_keys.cutoff_date = latest_{{ source.topic }}.cutoff_date
{% endfor %}
