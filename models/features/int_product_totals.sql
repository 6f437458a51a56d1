-- The customers of each subject.
with subjects as (
    select
        'customer' as subject_level,
        customer_id as subject_id,
        customer_id
    from {{ ref('regulars', 'int_customers') }}

    union all

    select
        'account' as subject_level,
        account_id as subject_id,
        customer_id
    from {{ ref('regulars', 'int_customers') }}
    where account_id is not null
),

-- Only `first_bought_on` is read: the totals in int_customer_products include purchases after the cutoff.
first_purchases as (
    select
        customer_products.customer_id,
        customer_products.first_bought_on,
        products.category
    from {{ ref('regulars', 'int_customer_products') }} as customer_products
    inner join {{ ref('regulars', 'int_products') }} as products on customer_products.product_id = products.product_id
    where not products.is_sensitive
),

categories as (
    select
        feature_keys.subject_level,
        feature_keys.subject_id,
        feature_keys.cutoff_date,
        first_purchases.category,
        count(*) as products,
        count(*) filter (where first_purchases.first_bought_on > feature_keys.cutoff_date - 90) as new_products
    from {{ ref('regulars', 'int_feature_keys') }} as feature_keys
    inner join subjects on feature_keys.subject_level = subjects.subject_level and feature_keys.subject_id = subjects.subject_id
    inner join first_purchases
        on subjects.customer_id = first_purchases.customer_id and feature_keys.cutoff_date >= first_purchases.first_bought_on
    group by feature_keys.subject_level, feature_keys.subject_id, feature_keys.cutoff_date, first_purchases.category
)

select
    subject_level,
    subject_id,
    cutoff_date,
    cast(sum(products) as int) as products,
    cast(sum(new_products) as int) as new_products,
    cast(nullif(count(category), 0) as int) as categories,
    -- The category with the most products; the first by name on a tie.
    substr(min(cast(2000000000 - products as string) || category), 11) as favourite_category
from categories
group by subject_level, subject_id, cutoff_date
