{{ regulars.configure_model('recommendations') }}

-- Recall and NDCG per customer of each method's lists in the champion's backtest.
with backtest_lists as (
    select
        *,
        last_snapshot_on as cutoff_date
    from ({{ regulars.select_report_items(
        'int_recommendation_fits', 'backtest', ['last_snapshot_on', 'window_days', 'list_length']
    ) }}) as backtest
),

scores as (
    {{ regulars.select_ranking_scores('backtest_lists') }}
)

select * from scores
