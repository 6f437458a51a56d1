{{ regulars.configure_model() }}

-- depends_on: {{ ref('regulars', 'settings') }}
-- Each customer's last stored segment under each method, which is null once they have left it.
{% set store = regulars.get_state_relation('segment_store') %}
{% if store %}
    select
        method,
        customer_id,
        nullif(max_by(coalesce(segment_id, 0), run_number), 0) as segment_id,
        max(segment_id) as max_segment_id,
        max(run_number) as run_number
    from {{ store }}
    group by method, customer_id
{% else %}
    {{ regulars.select_rows({
        'method': 'string', 'customer_id': 'string', 'segment_id': 'int', 'max_segment_id': 'int', 'run_number': 'int',
    }, []) }}
{% endif %}
