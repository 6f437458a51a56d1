{{ regulars.configure_model('events') }}

{% set attributes = regulars.get_used_attributes('events') | selectattr('kind', 'eq', 'category') | map(attribute='column_name')
    | list %}

-- For each categorical attribute, the value that occurs on the most days. Ties are broken by recency, then by value;
-- `ranked_value` encodes this order as a sortable string.
with days as (
    select distinct
        subject_id,
        known_from,
        known_until,
        {% for attribute in attributes %}{{ attribute }}, {% endfor %}
        occurred_on
    from {{ ref('regulars', 'int_identified_events') }}
    where {{ 'true' if attributes else 'false' }}
),

history as (
    select
        days.*,
        example_keys.cutoff_date
    from {{ ref('regulars', 'int_example_keys') }} as example_keys
    inner join days
        on example_keys.customer_id = days.subject_id and {{ regulars.is_known_activity('days', 'example_keys.cutoff_date') }}
),

ranked as (
    {% for attribute in attributes or ['subject_id'] %}
        select
            subject_id,
            cutoff_date,
            {{ loop.index }} as attribute_number,
            cast(99999 - count(distinct occurred_on) as string)
            || cast(10000 + {{ regulars.count_days('max(occurred_on)', 'cutoff_date') }} as string)
            || {{ attribute }} as ranked_value
        from history
        group by subject_id, cutoff_date, {{ attribute }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    subject_id as customer_id,
    {% for attribute in attributes %}
        substr(min(ranked_value) filter (where attribute_number = {{ loop.index }}), 11) as {{ attribute }},
    {% endfor %}
    cutoff_date
from ranked
group by subject_id, cutoff_date
