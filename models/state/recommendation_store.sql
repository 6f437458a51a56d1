{{ regulars.configure_model('recommendations') }}

-- Append-only: the lists that were served on each date. A sample of 2,000 buyers, or fewer for lists of over ten
-- products, bounds the table's growth.
with lists as (
    select
        'recommendations:' || served.list_name as task,
        served.list_name,
        served.customer_id,
        served.rank,
        served.product_id,
        settings.as_of as predicted_as_of,
        {{ var('regulars_recommendation_days') }} as horizon_days,
        fits.list_length,
        fits.model_version,
        fits.definition_key,
        1 as format_version
    from {{ ref('regulars', 'customer_recommendations') }} as served
    inner join {{ ref('regulars', 'int_sampled_buyers') }} as sampled on served.customer_id = sampled.customer_id
    cross join {{ ref('regulars', 'settings') }} as settings
    inner join {{ ref('regulars', 'int_recommendation_fits') }} as fits on fits.is_champion
    where sampled.sample_index <= 20000 / greatest(fits.list_length, 10)
)

select * from lists
{% if is_incremental() %}
    where {{ regulars.is_not_stored('lists') }}
{% endif %}
