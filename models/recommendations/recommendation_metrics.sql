{{ regulars.configure_model() }}

with results as (
    select
        list_name,
        method,
        count(*) as customers,
        round(avg(recall), 9) as recall,
        round(avg(ndcg), 9) as ndcg,
        count(*) filter (where recall > 0) / count(*) as hit_rate
    from {{ ref('regulars', 'int_ranking_scores') }}
    group by list_name, method
),

product_counts as (
    select
        list_name,
        method,
        count(distinct product_id) as products
    from ({{ regulars.select_report_items('int_recommendation_fits', 'backtest') }}) as backtest
    group by list_name, method
)

select
    results.*,
    {{ regulars.divide_safely('coalesce(product_counts.products, 0)', 'fits.offerable_products') }} as coverage,
    fits.last_snapshot_on as cut_on,
    fits.window_days
from results
left join product_counts on results.list_name = product_counts.list_name and results.method = product_counts.method
inner join {{ ref('regulars', 'int_recommendation_fits') }} as fits on fits.is_champion
