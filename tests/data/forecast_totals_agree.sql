{{ config(enabled=regulars.is_module_enabled('value')) }}

-- Totals that differ between tables by more than rounding.
with totals as (
    select 'revenue' as measure, sum(expected_revenue) as total from {{ ref('regulars', 'customer_value') }}
    union all
    select 'revenue', expected_revenue from {{ ref('regulars', 'base_value') }}
    union all
    select 'revenue', sum(expected_revenue) from {{ ref('regulars', 'value_by_group') }} group by group_name
    union all
    select 'revenue', sum(expected_revenue) from {{ ref('regulars', 'revenue_forecast_by_group') }} group by group_name
    union all
    select 'revenue', sum(expected_revenue) from {{ ref('regulars', 'revenue_forecast') }} where source = 'existing'
    union all
    select cast(period_start as string), sum(expected_revenue) from {{ ref('regulars', 'revenue_forecast') }}
    group by period_start, source = 'total'
    union all
    select 'lifetime_value', sum(lifetime_value) from {{ ref('regulars', 'customer_value') }}
    union all
    select 'lifetime_value', lifetime_value from {{ ref('regulars', 'base_value') }}
    union all
    select 'lifetime_value', max_by(lifetime_value, valued_on) from {{ ref('regulars', 'base_value_trend') }}
)

select measure
from totals
group by measure
having max(total) - min(total) > 0.01 + 1e-6 * max(total)
