{{ regulars.configure_model() }}

-- One row, or none where no product has been sold. `cutoff_date` and `window_days` are null without a backtest.
with cutoffs as (
    {{ regulars.select_cutoffs('recommendations') }}
),

products as (
    select count(*) as product_count
    from {{ ref('regulars', 'int_product_snapshots') }}
    where cutoff_index = 0
    having sum(sales) > 0
)

select
    cast(least({{ var('regulars_recommendation_count') }}, products.product_count) as int) as list_length,
    {{ var('regulars_audience_count') }} as audience_size,
    cast({{ regulars.quote_literal(var('regulars_category_cap')) }} as int) as category_cap,
    cast({{ regulars.quote_literal(var('regulars_repeat_damping')) }} as double) as repeat_damping,
    cutoffs.cutoff_date,
    cutoffs.window_days
from products
left join cutoffs on cutoffs.cutoff_index = 1
