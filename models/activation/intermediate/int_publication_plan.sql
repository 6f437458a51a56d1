-- The refs make publication depend on every public table and its tests.
{% set tables = [] %}
{% for name in regulars.collect_declared('tables') %}
    {% do tables.append([name, ref('regulars', name).render()]) %}
{% endfor %}

select
    *,
    {{ regulars.quote_literal(var('regulars_publish_dir')) }} as output_directory,
    {{ regulars.is_whole_build() | lower }} as is_whole_build,
    {{ var('regulars_show_sensitive_tasks') | lower }} as shows_sensitive_tasks,
    '{{ invocation_id }}' as build_id
from ({{ regulars.select_rows({'table_name': 'string', 'relation_name': 'string'}, tables) }}) as public_tables
