{{ regulars.configure_model('events', tags='events') }}

with tiers as (
    select
        features.tier,
        cast(sum(backtest.weight) as bigint) as visitors,
        cast(sum(case when backtest.outcome then backtest.weight else 0 end) as bigint) as converted
    from {{ ref('regulars', 'backtest_predictions') }} as backtest
    inner join {{ ref('regulars', 'int_event_features') }} as features
        on backtest.customer_id = features.customer_id and backtest.snapshot_on = features.cutoff_date
    where backtest.task = 'purchase_propensity'
    group by features.tier
)

select
    *,
    converted / visitors as conversion_rate,
    {{ regulars.divide_safely('converted * sum(visitors) over ()', 'visitors * sum(converted) over ()') }} as lift
from tiers
