{#- The columns of model_store, as {name: type}. src/regulars/ml/registry.py writes them. -#}
{% macro get_version_columns() %}
    {{ return({
        'format_version': 'int', 'libraries': 'string', 'task': 'string', 'model_version': 'string', 'fit_number': 'int',
        'fit_reason': 'string', 'definition_key': 'string', 'signature': 'string', 'trained_as_of': 'date',
        'last_snapshot_on': 'date', 'examples_digest': 'string', 'is_accepted': 'boolean', 'contest_rows': 'int',
        'challenger_log_loss': 'double', 'champion_log_loss': 'double', 'algorithm': 'string', 'validation': 'string',
        'rule': 'string', 'thin_reason': 'string', 'training_rows': 'int', 'predictor': 'binary', 'report': 'binary',
    }) }}
{% endmacro %}

{#- The post-hook of every model in python_models/fits. A single append model downstream of them all would make each
    module depend on every other module's fit. -#}
{% macro store_new_versions() %}
    {% set columns = regulars.get_version_columns() | join(', ') %}
    {{ regulars.append_rows(
        'insert into ' ~ ref('regulars', 'model_store').render() ~ ' (' ~ columns ~ ') select ' ~ columns ~ ' from ' ~ this ~ ' where is_new'
    ) }}
{% endmacro %}

{#- One list column of the champions' reports in a fits model, as a row per item. `keys` are further columns to keep. -#}
{% macro select_report_items(fits, column, keys=[]) %}
    select {% for key in keys %}{{ key }}, {% endfor %}item.*
    from (
        select {% for key in keys %}{{ key }}, {% endfor %}{{ regulars.explode_array(column) }} as item
        from {{ ref('regulars', fits) }}
        where is_champion
    ) as items
{% endmacro %}

{#- The rows of the cutoff calendar for one task. -#}
{% macro select_cutoffs(task) -%}
    select cutoff_index, cutoff_date, window_days
    from {{ ref('regulars', 'int_cutoff_calendar') }}
    where task = {{ regulars.quote_literal(task) }}
{%- endmacro %}
