{{ regulars.configure_model() }}

select
    {% for name, type in {'persona_count': 'int', 'load_shape_count': 'int', 'density_count': 'int',
        'density_rotation': 'boolean', 'density_p': 'double', 'density_epsilon': 'double'}.items() %}
        cast({{ regulars.quote_literal(var('regulars_' ~ name)) }} as {{ type }}) as {{ name }},
    {% endfor %}
    count(distinct case when method = 'persona' then segment_id end) as previous_persona_count,
    count(distinct case when method = 'load_shape' then segment_id end) as previous_load_shape_count
from {{ ref('regulars', 'int_previous_segments') }}
