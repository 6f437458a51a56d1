-- Append-only: the first predictions of each model version and date are kept.
with predictions as (
    select
        predictions.task,
        predictions.subject_level,
        predictions.customer_id as subject_id,
        settings.as_of as predicted_as_of,
        predictions.cutoff_date as snapshot_on,
        predictions.probability,
        predictions.is_flagged,
        predictions.model_version,
        predictions.served,
        predictions.is_sensitive,
        predictions.definition_key,
        1 as format_version
    from {{ ref('regulars', 'int_subject_predictions') }} as predictions
    cross join {{ ref('regulars', 'settings') }} as settings
)

select * from predictions
{% if is_incremental() %}
    where {{ regulars.is_not_stored('predictions') }}
{% endif %}
