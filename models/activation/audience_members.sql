with members as (
    select
        'action ' || action as audience,
        customer_id,
        coalesce(expected_gain, value_at_risk) as score,
        product_id,
        reason
    from {{ ref('regulars', 'next_best_actions') }}
    where action <> 'nothing'

    union all

    select
        'flagged ' || task as audience,
        customer_id,
        probability as score,
        null as product_id,
        null as reason
    from {{ ref('regulars', 'predictions') }}
    where is_flagged {{ 'and not is_sensitive' if not var('regulars_show_sensitive_tasks') }}

    {% for audience, model, condition, is_enabled in [
        ("'rfm ' || rfm_segment", 'customer_rfm', 'true', regulars.is_module_enabled('rfm')),
        ("method || ' ' || segment_id", 'customer_segments', 'is_primary', regulars.is_module_enabled('segments')),
    ] if is_enabled %}
        union all

        select
            {{ audience }} as audience,
            customer_id,
            null as score,
            null as product_id,
            null as reason
        from {{ ref('regulars', model) }}
        where {{ condition }}
    {% endfor %}
)

select members.*
from members
inner join {{ ref('regulars', 'next_best_actions') }} as contactable on members.customer_id = contactable.customer_id
where not contactable.is_held_out
