{{ regulars.configure_model('value') }}

-- Append-only: each buyer's expected revenue over `horizon_days`, as that version first forecast it on each date.
with forecasts as (
    select
        fits.task,
        served.customer_id as subject_id,
        settings.as_of as predicted_as_of,
        settings.horizon_days,
        served.expected_revenue as prediction,
        fits.model_version,
        fits.definition_key,
        1 as format_version
    from {{ ref('regulars', 'int_value_forecasts') }} as served
    cross join {{ ref('regulars', 'int_value_settings') }} as settings
    inner join {{ ref('regulars', 'int_value_fits') }} as fits on fits.is_champion
)

select * from forecasts
{% if is_incremental() %}
    where {{ regulars.is_not_stored('forecasts') }}
{% endif %}
