{{ regulars.configure_model() }}

select
    catalogue.product_id,
    repeats.first_repeat_rate,
    repeats.later_repeat_rate,
    repeats.gap_days as median_gap_days
from {{ ref('regulars', 'int_product_repeats') }} as repeats
inner join {{ ref('regulars', 'int_product_index') }} as catalogue on repeats.product = catalogue.product
where repeats.cutoff_index = 0
