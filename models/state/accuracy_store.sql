{{ config(on_schema_change='append_new_columns') }}

-- Append-only: each date's stored predictions are evaluated once, when their outcome period has ended.
with matured_predictions as (
    select
        stored.*,
        -- Labels have arbitrary dates, so a prediction is matched to the first label on or after its cutoff.
        case tasks.kind
            when 'dated_labels' then stored.snapshot_on + tasks.outcome_days
            when 'undated_labels' then settings.as_of
            else stored.snapshot_on
        end as max_cutoff_date
    from {{ ref('regulars', 'prediction_store') }} as stored
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on stored.definition_key = tasks.definition_key
    cross join {{ ref('regulars', 'settings') }} as settings
    where
        stored.predicted_as_of + greatest(tasks.outcome_days, 1) <= settings.as_of
        {% if is_incremental() %} and {{ regulars.is_not_stored('stored') }} {% endif %}
),

outcomes as (
    select
        matured.task,
        matured.definition_key,
        matured.model_version,
        matured.predicted_as_of,
        matured.probability as score,
        min_by(examples.outcome, examples.cutoff_date) as outcome,
        1 as weight
    from matured_predictions as matured
    inner join {{ ref('regulars', 'int_task_examples') }} as examples
        on
            matured.task = examples.task
            and matured.subject_id = examples.customer_id
            and examples.cutoff_date between matured.snapshot_on and matured.max_cutoff_date
    where examples.outcome is not null
    group by 1, 2, 3, 4, 5, matured.subject_id
),

{% if regulars.is_module_enabled('value') %}
    {% for name in ['forecast', 'recommendation'] %}
        matured_{{ name }}s as (
            select stored.*
            from {{ ref('regulars', name ~ '_store') }} as stored
            inner join {{ ref('regulars', 'int_tasks') }} as tasks on stored.definition_key = tasks.definition_key
            where
                stored.predicted_as_of + stored.horizon_days <= tasks.as_of
                {% if is_incremental() %} and {{ regulars.is_not_stored('stored') }} {% endif %}
        ),
    {% endfor %}

    revenues as (
        select
            forecasts.task,
            forecasts.definition_key,
            forecasts.model_version,
            forecasts.predicted_as_of,
            forecasts.prediction,
            cast(coalesce(sum(days.revenue), 0) as double) as actual
        from matured_forecasts as forecasts
        left join {{ ref('regulars', 'customer_days') }} as days
            on
                forecasts.subject_id = days.customer_id
                and forecasts.predicted_as_of < days.active_on
                and days.active_on <= forecasts.predicted_as_of + forecasts.horizon_days
        group by 1, 2, 3, 4, 5, forecasts.subject_id
    ),

    served_lists as (
        select
            *,
            model_version as method,
            predicted_as_of as cutoff_date,
            horizon_days as window_days
        from matured_recommendations
    ),

    list_scores as (
        {{ regulars.select_ranking_scores('served_lists') }}
    ),
{% endif %}

score_counts as (
    {{ regulars.select_score_counts('outcomes', ['task', 'definition_key', 'model_version', 'predicted_as_of']) }}
)

select
    task,
    definition_key,
    model_version,
    predicted_as_of,
    cast(sum(positives + negatives) as bigint) as examples,
    round(sum(score * (positives + negatives)) / sum(positives + negatives), 10) as predicted_rate,
    sum(positives) / sum(positives + negatives) as actual_rate,
    {{ regulars.compute_roc_auc() }} as roc_auc,
    {{ regulars.compute_brier_score() }} as brier,
    cast(null as string) as metric,
    cast(null as double) as metric_value,
    cast(null as double) as predicted_total,
    cast(null as double) as actual_total,
    2 as format_version
from score_counts
group by task, definition_key, model_version, predicted_as_of

{% if regulars.is_module_enabled('value') %}
    union all

    select
        task,
        definition_key,
        model_version,
        predicted_as_of,
        count(*) as examples,
        null as predicted_rate,
        null as actual_rate,
        null as roc_auc,
        null as brier,
        'rmse' as metric,
        round(sqrt(avg(power(prediction - actual, 2))), 6) as metric_value,
        {{ regulars.sum_exactly('prediction') }} as predicted_total,
        {{ regulars.sum_exactly('actual') }} as actual_total,
        2 as format_version
    from revenues
    group by task, definition_key, model_version, predicted_as_of

    union all

    select
        'recommendations:' || scores.list_name as task,
        tasks.definition_key,
        scores.method as model_version,
        scores.cutoff_date as predicted_as_of,
        count(*) as examples,
        null as predicted_rate,
        null as actual_rate,
        null as roc_auc,
        null as brier,
        'recall_at_' || scores.list_length as metric,
        round(avg(scores.recall), 9) as metric_value,
        null as predicted_total,
        null as actual_total,
        2 as format_version
    from list_scores as scores
    inner join {{ ref('regulars', 'int_tasks') }} as tasks on tasks.target = 'ranking'
    group by 1, 2, 3, 4, scores.list_length
{% endif %}
