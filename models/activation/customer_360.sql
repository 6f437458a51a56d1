{% set sources = [] %}
{% for module in regulars.get_modules(include_disabled=true) %}
    {% for source in module.customer_360 %}
        {% do sources.append(dict(source, is_enabled=module.is_enabled, alias='source_' ~ (sources | length))) %}
    {% endfor %}
{% endfor %}
{% set task_list = ref('regulars', 'prediction_tasks') %}
{% set tasks = regulars.query_if_built(task_list, 'select task from ' ~ task_list ~ ' order by 1') | map('first') | list %}

with predictions as (
    select * from {{ ref('regulars', 'predictions') }}
    {% if not var('regulars_show_sensitive_tasks') %}
        where not is_sensitive
    {% endif %}
),

prediction_summaries as (
    select
        customer_id,
        max(probability) filter (where task = 'churn') as churn_probability,
        max(ventile) filter (where task = 'churn') as churn_ventile,
        bool_or(is_flagged) filter (where task = 'churn') as is_churn_flagged,
        max(probability) filter (where task = 'subscription_churn') as subscription_churn_probability,
        max(probability) filter (where task = 'purchase_propensity') as purchase_propensity,
        max(probability) filter (where task = 'vip') as vip_probability,
        -- Unlike string aggregation, bool_or can spill to disk.
        nullif(concat_ws(
            ', ',
            {% for task in tasks %}
                {% set name = regulars.quote_literal(task) %}
                case when bool_or(is_flagged and task = {{ name }}) then {{ name }} end,
            {% endfor %}
            null
        ), '') as flagged_tasks
    from predictions
    group by customer_id
),

{% for source in sources if source.is_enabled %}
    {{ source.alias }} as (
        select * from {{ ref('regulars', source.model) }}
        where {{ source.get('where', 'true') }}
    ),
{% endfor %}

churn_reasons as (
    select reasons.*
    from {{ ref('regulars', 'prediction_reasons') }} as reasons
    inner join predictions on reasons.task = predictions.task and reasons.customer_id = predictions.customer_id
    where reasons.task = 'churn' and reasons.rank = 1 and reasons.direction = 'raises' and predictions.probability >= 0.1
)

-- The columns are the same whichever modules are enabled, so that dashboards keep working.
select
    customers.customer_id,
    customers.account_id,
    customers.acquisition_channel,
    customers.is_contactable,
    {% for source in sources %}
        {% for name, definition in source.columns.items() %}
            {% set column, type = [name, definition] if definition is string else definition %}
            cast({{ source.alias ~ '.' ~ column if source.is_enabled else 'null' }} as {{ type }}) as {{ name }},
        {% endfor %}
    {% endfor %}
    prediction_summaries.churn_probability,
    prediction_summaries.churn_ventile,
    prediction_summaries.is_churn_flagged,
    churn_reasons.reason as churn_reason,
    prediction_summaries.subscription_churn_probability,
    prediction_summaries.purchase_propensity,
    prediction_summaries.vip_probability,
    prediction_summaries.flagged_tasks
from {{ ref('regulars', 'int_customers') }} as customers
left join prediction_summaries on customers.customer_id = prediction_summaries.customer_id
left join churn_reasons on customers.customer_id = churn_reasons.customer_id
{% for source in sources if source.is_enabled %}
    left join {{ source.alias }} on customers.customer_id = {{ source.alias }}.{{ source.get('key', 'customer_id') }}
{% endfor %}
