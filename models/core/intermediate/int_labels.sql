select
    labels.task,
    labels.customer_id,
    labels.outcome,
    labels.labelled_as_of
from {{ ref('regulars', 'stg_labels') }} as labels
cross join {{ ref('regulars', 'settings') }} as settings
where labels.exclusion_reason is null and coalesce(labels.labelled_as_of <= settings.as_of, true)
