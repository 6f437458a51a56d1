select distinct
    customer_id,
    cutoff_date
from {{ ref('regulars', 'int_sampled_examples') }}
where subject_level = 'customer'
