{{ regulars.configure_model() }}

with ventiles as (
    {% for method in ['blend', 'response'] %}
        select
            campaign_id,
            variant,
            '{{ method }}' as method,
            ceil(20 * (1 - {{ method }}_position)) as ventile,
            {{ regulars.sum_exactly('weight') }} as weight,
            sum(effect) as effect
        from {{ ref('regulars', 'int_uplift_backtest') }}
        group by 1, 2, 3, 4
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    campaign_id,
    variant,
    method,
    round(sum(weight) over cumulative / sum(weight) over (partition by campaign_id, variant, method), 9) as share_targeted,
    round(sum(effect) over cumulative, 9) as conversions_gained_per_customer
from ventiles
window cumulative as (partition by campaign_id, variant, method order by ventile)
