-- The distinct subjects and cutoffs for which a binary task or the value module needs features.
select
    subject_level,
    customer_id as subject_id,
    cutoff_date
from {{ ref('regulars', 'int_sampled_examples') }}

union

select
    'customer' as subject_level,
    sampled.customer_id as subject_id,
    cutoffs.cutoff_date
from {{ ref('regulars', 'int_sampled_buyers') }} as sampled
inner join {{ ref('regulars', 'int_value_cutoffs') }} as cutoffs on sampled.sample_index <= cutoffs.sample_size

union

select
    'customer' as subject_level,
    buyers.customer_id as subject_id,
    settings.as_of as cutoff_date
from {{ ref('regulars', 'int_buyers') }} as buyers
cross join {{ ref('regulars', 'settings') }} as settings
