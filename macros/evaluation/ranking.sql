{#- Recall and NDCG per list and customer. `lists` has list_name, method, cutoff_date, window_days, list_length,
    customer_id, rank and product_id. A customer counts if they had bought by the cutoff, and then bought a product that
    the list could hold. -#}
{% macro select_ranking_scores(lists) %}
    with list_items as (
        select * from {{ lists }}
    ),

    windows as (
        select distinct cutoff_date, window_days, customer_id from list_items
    ),

    products as (
        select
            windows.*,
            products.product_id,
            min(days.bought_on) > windows.cutoff_date as is_new,
            max(days.bought_on) > windows.cutoff_date as is_in_window
        from windows
        inner join {{ ref('regulars', 'int_product_purchase_days') }} as days
            on windows.customer_id = days.customer_id and days.bought_on <= windows.cutoff_date + windows.window_days
        inner join {{ ref('regulars', 'int_product_index') }} as products on days.product = products.product
        group by windows.cutoff_date, windows.window_days, windows.customer_id, products.product_id
    ),

    purchases as (
        select * from products
        qualify is_in_window and bool_or(not is_new) over (partition by cutoff_date, window_days, customer_id)
    ),

    methods as (
        select distinct list_name, method, cutoff_date, window_days, list_length from list_items
    ),

    relevant as (
        select
            methods.*,
            purchases.customer_id,
            list_items.rank as listed_rank,
            row_number() over (
                partition by methods.list_name, methods.method, methods.cutoff_date, purchases.customer_id
                order by purchases.product_id
            ) as ideal_rank
        from methods
        inner join purchases on methods.cutoff_date = purchases.cutoff_date and methods.window_days = purchases.window_days
        left join list_items
            on
                methods.list_name = list_items.list_name
                and methods.method = list_items.method
                and methods.cutoff_date = list_items.cutoff_date
                and purchases.customer_id = list_items.customer_id
                and purchases.product_id = list_items.product_id
        where methods.list_name = 'next_basket' or purchases.is_new
    )

    select
        list_name,
        method,
        cutoff_date,
        list_length,
        customer_id,
        count(listed_rank) / least(count(*), list_length) as recall,
        coalesce(sum(1 / log2(listed_rank + 1)), 0)
        / sum(case when ideal_rank <= list_length then 1 / log2(ideal_rank + 1) end) as ndcg
    from relevant
    group by list_name, method, cutoff_date, list_length, customer_id
{% endmacro %}
