{{ config(materialized='view') }}

-- The examples of all binary tasks. Rows with a non-null `outcome` are training rows; the others are scored.
{% for source in regulars.collect_declared('examples') %}
    select
        task,
        customer_id,
        cutoff_date,
        outcome,
        baseline_score
    from {{ ref('regulars', source) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
