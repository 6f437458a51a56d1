{{ regulars.configure_model('segments') }}

with members as (
    select * from {{ ref('regulars', 'customer_segments') }}
    where is_primary
),

products as (
    select
        members.method,
        members.segment_id,
        purchases.product_id,
        count(*) as buyers,
        sum(count(*)) over (partition by members.method, purchases.product_id) as all_buyers
    from members
    inner join {{ ref('regulars', 'int_customer_products') }} as purchases on members.customer_id = purchases.customer_id
    where {{ regulars.is_sampled('members.customer_id', '100000 / (select greatest(count(*), 1) from members as all_members)') }}
    group by members.method, members.segment_id, purchases.product_id
),

-- Rank products by the square root of the segment's buyer count, times the squared share of all buyers in the segment.
top_products as (
    select
        products.method,
        products.segment_id,
        catalogue.product_name
    from products
    inner join {{ ref('regulars', 'int_products') }} as catalogue on products.product_id = catalogue.product_id
    where not catalogue.is_sensitive
    qualify row_number() over (
        partition by products.method, products.segment_id
        order by round(sqrt(products.buyers) * power(products.buyers / products.all_buyers, 2), 9) desc, products.product_id asc
    ) <= 3
),

product_lists as (
    select
        method,
        segment_id,
        {{ regulars.join_sorted('product_name') }} as top_products
    from top_products
    group by method, segment_id
)

select
    members.method,
    members.segment_id,
    members.segment_name,
    count(*) as customers,
    {{ regulars.sum_exactly('customer_values.customer_value') }} as customer_value,
    {{ regulars.divide_safely(regulars.sum_exactly('customer_values.churn_risk'), 'count(customer_values.churn_risk)') }}
        as churn_risk,
    {{ regulars.sum_exactly('customer_values.value_at_risk') }} as value_at_risk,
    product_lists.top_products
from members
inner join {{ ref('regulars', 'int_customer_value_at_risk') }} as customer_values
    on members.customer_id = customer_values.customer_id
left join product_lists on members.method = product_lists.method and members.segment_id = product_lists.segment_id
group by members.method, members.segment_id, members.segment_name, product_lists.top_products
