{{ regulars.configure_model() }}

with ranked as (
    select
        backtest.*,
        served.uplift,
        (rank() over (partition by backtest.campaign_id, backtest.variant order by served.uplift desc) - 1)
        / count(*) over (partition by backtest.campaign_id, backtest.variant) as position
    from {{ ref('regulars', 'int_uplift_backtest') }} as backtest
    inner join {{ ref('regulars', 'int_served_uplift') }} as served
        on backtest.campaign_id = served.campaign_id and backtest.variant = served.variant
            and backtest.example_key = served.example_key
),

binned as (
    {% for split, bins in [('decile', 10), ('quartile', 4)] %}
        select
            *,
            '{{ split }}' as split,
            cast(floor({{ bins }} * position) + 1 as int) as bin
        from ranked
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

predictions as (
    select
        campaign_id,
        variant,
        split,
        bin,
        count(*) as contacts,
        {{ regulars.divide_safely(regulars.sum_exactly('weight * uplift'), regulars.sum_exactly('weight')) }} as predicted_uplift
    from binned
    group by campaign_id, variant, split, bin
),

effects as (
    {{ regulars.compare_groups('binned', ['campaign_id', 'variant', 'split', 'bin'], has_revenue=true) }}
)

select
    predictions.*,
    effects.conversion_uplift as actual_uplift,
    effects.standard_error,
    effects.revenue_uplift_per_contact as revenue_per_targeted_customer,
    case when effects.conversion_uplift is null then 'The bin has no treated or no control rows.' end as note
from predictions
inner join effects
    on
        predictions.campaign_id = effects.campaign_id
        and predictions.variant = effects.variant
        and predictions.split = effects.split
        and predictions.bin = effects.bin
