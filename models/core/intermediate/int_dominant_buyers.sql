-- Buyers with over 5% of all sales and over 25 times the mean, such as a wholesaler or a till's shared id. They get
-- forecasts like anyone else, but are left out of the fits that decide the other buyers' forecasts.
with sales as (
    select
        customer_id,
        cast(revenue + refunded as double) as sales,
        cast(sum(revenue + refunded) over () as double) as total_sales,
        count(*) over () as buyer_count
    from {{ ref('regulars', 'int_buyers') }}
)

select
    customer_id,
    sales,
    {{ regulars.divide_safely('sales', 'total_sales') }} as sales_share
from sales
where sales > total_sales * greatest(0.05, 25 / buyer_count)
