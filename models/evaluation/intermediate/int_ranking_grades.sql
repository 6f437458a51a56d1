{{ regulars.configure_model('recommendations') }}

with metrics as (
    select
        *,
        method in ('popularity', 'own favourites') as is_rule
    from {{ ref('regulars', 'recommendation_metrics') }}
    where customers >= 30
),

scores as (
    select * from {{ ref('regulars', 'int_ranking_scores') }}
),

lists as (
    {{ regulars.select_rows({'list_name': 'string'}, [['discover'], ['next_basket']]) }}
),

-- The learned blend's recall is multiplied by 1.02, so that another method must exceed it by more than 2%.
best_methods as (
    select * from metrics
    qualify row_number() over (
        partition by list_name, is_rule
        order by recall * case when method = 'learned blend' then 1.02e0 else 1 end desc, method asc
    ) = 1
),

standard_errors as (
    select
        model.list_name,
        round(stddev_samp(model_scores.recall - baseline_scores.recall) / sqrt(count(*)), 9) as standard_error
    from best_methods as model
    inner join best_methods as baseline on model.list_name = baseline.list_name and not model.is_rule and baseline.is_rule
    inner join scores as model_scores on model.list_name = model_scores.list_name and model.method = model_scores.method
    inner join scores as baseline_scores
        on
            baseline.list_name = baseline_scores.list_name
            and baseline.method = baseline_scores.method
            and model_scores.customer_id = baseline_scores.customer_id
    group by model.list_name
),

comparisons as (
    select
        lists.list_name,
        'recall_at_' || fits.list_length as metric,
        fits.model_version,
        fits.validation,
        model.recall as model_value,
        baseline.recall as baseline_value,
        standard_errors.standard_error,
        model.customers as test_rows,
        model.method as algorithm,
        coalesce(baseline.method, 'fixed blend') as rule
    from lists
    inner join {{ ref('regulars', 'int_recommendation_fits') }} as fits on fits.is_champion
    left join best_methods as model on lists.list_name = model.list_name and not model.is_rule
    left join best_methods as baseline on lists.list_name = baseline.list_name and baseline.is_rule
    left join standard_errors on lists.list_name = standard_errors.list_name
)

select
    *,
    'recommendations:' || list_name as task,
    {{ regulars.select_grade() }},
    case
        when model_value is null then 'Fewer than 30 earlier customers bought in the backtest window. A fixed blend is served.'
    end as note
from comparisons
