{{ regulars.configure_model('value') }}

-- Margin as a share of sales, from the lines that have a cost; 1 where none has. `past_margin_rate` is the customer's
-- own. `margin_rate` is for their future, and is shrunk towards the overall rate with the weight of one typical purchase.
with costed_sales as (
    select
        customer_id,
        sum(amount) as sales,
        sum(amount - cost) as margin,
        count(distinct ordered_on) as day_count
    from {{ ref('regulars', 'int_order_lines') }}
    where cost is not null and not is_refund
    group by customer_id
),

overall as (
    select
        {{ regulars.divide_safely('sum(margin)', 'sum(sales)') }} as margin_rate,
        median(cast(sales as double) / day_count) as prior_sales
    from costed_sales
    where customer_id not in (select dominant.customer_id from {{ ref('regulars', 'int_dominant_buyers') }} as dominant)
)

select
    buyers.customer_id,
    round(coalesce({{ regulars.divide_safely('costed_sales.margin', 'costed_sales.sales') }}, overall.margin_rate, 1), 9)
        as past_margin_rate,
    round(coalesce(
        (coalesce(cast(costed_sales.margin as double), 0) + overall.prior_sales * overall.margin_rate)
        / nullif(coalesce(cast(costed_sales.sales as double), 0) + overall.prior_sales, 0),
        overall.margin_rate,
        1
    ), 9) as margin_rate
from {{ ref('regulars', 'int_buyers') }} as buyers
cross join overall
left join costed_sales on buyers.customer_id = costed_sales.customer_id
