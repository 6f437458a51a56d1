{{ regulars.configure_model() }}

-- One row per cutoff and product, with point-in-time sales, price and repeat rates.
with cutoffs as (
    {{ regulars.select_cutoffs('recommendations') }}
),

daily_sales as (
    select
        product,
        bought_on,
        count(*) as sales,
        min(unit_price) as unit_price
    from {{ ref('regulars', 'int_product_purchase_days') }}
    group by product, bought_on
),

sales_by_age as (
    select
        cutoffs.cutoff_index,
        daily_sales.*,
        {{ regulars.count_days('daily_sales.bought_on', 'cutoffs.cutoff_date') }} as age
    from daily_sales
    inner join cutoffs on daily_sales.bought_on <= cutoffs.cutoff_date
),

sales_totals as (
    select
        cutoff_index,
        product,
        sum(sales) as sales,
        {% for days in [7, 21, 60] %}
            sum(case when age < {{ days }} then sales else 0 end) as sales_{{ days }},
        {% endfor %}
        min(age) as last_age,
        max(age) as first_age,
        median(unit_price) as unit_price
    from sales_by_age
    group by cutoff_index, product
)

select
    cutoffs.cutoff_index,
    catalogue.product,
    catalogue.product_id,
    catalogue.category_number,
    catalogue.is_sensitive,
    -- At a past cutoff, a product without sales may not have been launched, so it is not offerable.
    catalogue.is_offerable and (cutoffs.cutoff_index = 0 or sales_totals.product is not null) as is_offerable,
    round(coalesce(catalogue.list_price, sales_totals.unit_price), 4) as price,
    {% for column in ['sales', 'sales_7', 'sales_21', 'sales_60'] %}
        cast(coalesce(sales_totals.{{ column }}, 0) as bigint) as {{ column }},
    {% endfor %}
    sales_totals.last_age,
    sales_totals.first_age,
    repeats.first_repeat_rate,
    repeats.later_repeat_rate,
    repeats.gap_days
from {{ ref('regulars', 'int_product_index') }} as catalogue
cross join cutoffs
left join sales_totals on cutoffs.cutoff_index = sales_totals.cutoff_index and catalogue.product = sales_totals.product
left join {{ ref('regulars', 'int_product_repeats') }} as repeats
    on cutoffs.cutoff_index = repeats.cutoff_index and catalogue.product = repeats.product
