-- Append-only: a customer's first assignment is kept when their segment or the arm shares change.
with named_segments as (
    select
        customer_id,
        'all' as segment
    from {{ ref('regulars', 'int_customers') }}
    {% if regulars.is_module_enabled('rfm') %}
        union all
        select
            customer_id,
            rfm_segment as segment
        from {{ ref('regulars', 'customer_rfm') }}
    {% endif %}
    {% for name in ["method || ':' || segment_id", 'segment_name'] if regulars.is_module_enabled('segments') %}
        union all
        select
            customer_id,
            {{ name }} as segment
        from {{ ref('regulars', 'customer_segments') }}
        where is_primary
    {% endfor %}
),

assigned as (
    select distinct
        arms.experiment,
        customers.customer_id,
        arms.variant,
        arms.is_control,
        round(arms.range_end - arms.range_start, 9) as assignment_probability,
        settings.as_of as assigned_as_of,
        1 as format_version
    from named_segments
    inner join {{ ref('regulars', 'int_customers') }} as customers on named_segments.customer_id = customers.customer_id
    inner join {{ ref('regulars', 'int_experiment_arms') }} as arms
        on lower(named_segments.segment) = lower(coalesce(arms.segment, 'all'))
    cross join {{ ref('regulars', 'settings') }} as settings
    where
        customers.is_contactable
        and {{ regulars.hash_to_uniform("arms.experiment || ' ' || customers.customer_id") }} >= arms.range_start
        and {{ regulars.hash_to_uniform("arms.experiment || ' ' || customers.customer_id") }} < arms.range_end
)

select * from assigned
{% if is_incremental() %}
    where not exists (
        select 1
        from {{ this }} as stored
        where stored.experiment = assigned.experiment and stored.customer_id = assigned.customer_id
    )
{% endif %}
