{{ regulars.configure_model('value', materialized='view') }}

-- The buyers whom the value model's fit at each cutoff reads, and those of the same sample who first bought later.
select
    sampled.customer_id,
    cutoffs.cutoff_date,
    cutoffs.cutoff_index
from {{ ref('regulars', 'int_sampled_buyers') }} as sampled
inner join {{ ref('regulars', 'int_value_cutoffs') }} as cutoffs on sampled.sample_index <= cutoffs.sample_size
where sampled.customer_id not in (select dominant.customer_id from {{ ref('regulars', 'int_dominant_buyers') }} as dominant)
