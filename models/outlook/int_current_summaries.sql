{{ regulars.configure_model('value', materialized='view') }}

select summaries.*
from {{ ref('regulars', 'int_buyer_summaries') }} as summaries
inner join {{ ref('regulars', 'int_value_settings') }} as settings on summaries.cutoff_date = settings.as_of
