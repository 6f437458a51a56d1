{{ config(materialized='view') }}

{% for fits in regulars.collect_declared('fits') %}
    select
        task,
        definition_key,
        model_version,
        algorithm,
        validation,
        rule,
        thin_reason,
        test_rows
    from {{ ref('regulars', fits) }}
    where is_champion
    {{ 'union all' if not loop.last }}
{% endfor %}
