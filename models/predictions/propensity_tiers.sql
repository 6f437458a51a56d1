{{ regulars.configure_model('events', tags='events') }}

select
    predictions.customer_id,
    features.tier,
    predictions.probability,
    predictions.ventile
from {{ ref('regulars', 'predictions') }} as predictions
cross join {{ ref('regulars', 'settings') }} as settings
inner join {{ ref('regulars', 'int_event_features') }} as features
    on predictions.customer_id = features.customer_id and settings.as_of = features.cutoff_date
where predictions.task = 'purchase_propensity' and not predictions.is_sensitive
