{{ regulars.configure_model('campaigns') }}

with backtest as (
    select
        *,
        {% for score in ['blend', 'response'] %}
            {{ score }} - sum(weight * {{ score }}) over arm / sum(weight) over arm
                as {{ score }}_centred{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('regulars', 'int_uplift_backtest') }}
    window arm as (partition by campaign_id, variant)
),

score_statistics as (
    select
        campaign_id,
        variant,
        {% for score in ['blend', 'response'] %}
            round(sum(weight * {{ score }}) / sum(weight), 9) as mean_{{ score }},
            round({{ regulars.divide_safely(
                'sum(effect * ' ~ score ~ '_centred)', 'round(sum(weight * power(' ~ score ~ '_centred, 2)) / sum(weight), 18)'
            ) }}, 6) as {{ score }}_slope,
        {% endfor %}
        round(sqrt(sum(power(effect * (blend_position - response_position), 2))), 9) as difference_error,
        count(*) as test_rows
    from backtest
    group by campaign_id, variant
),

-- The baseline is the better of the response model and uniform treatment, whose Qini coefficient is 0.
comparisons as (
    select
        arms.campaign_id,
        arms.variant,
        arms.conversion_uplift as average_uplift,
        fits.model_version,
        fits.algorithm,
        fits.validation,
        coalesce(score_statistics.test_rows, 0) as test_rows,
        score_statistics.mean_blend,
        score_statistics.mean_response,
        score_statistics.blend_slope,
        score_statistics.response_slope,
        blend.qini as model_value,
        greatest(response.qini, 0) as baseline_value,
        greatest(blend.standard_error, case when response.qini > 0 then score_statistics.difference_error end) as standard_error,
        {{ regulars.divide_safely('blend.qini', 'blend.standard_error') }} as blend_z,
        {{ regulars.divide_safely('response.qini', 'response.standard_error') }} as response_z
    from {{ ref('regulars', 'int_uplift_arms') }} as arms
    inner join {{ ref('regulars', 'int_uplift_fits') }} as fits
        on fits.is_champion and fits.task = 'uplift:' || arms.campaign_id || ':' || arms.variant
    left join score_statistics on arms.campaign_id = score_statistics.campaign_id and arms.variant = score_statistics.variant
    {% for method in ['blend', 'response'] %}
        left join {{ ref('regulars', 'uplift_methods') }} as {{ method }}
            on arms.campaign_id = {{ method }}.campaign_id and arms.variant = {{ method }}.variant
                and {{ method }}.method = '{{ method }}'
    {% endfor %}
    where arms.has_control
),

graded as (
    select
        *,
        {{ regulars.select_grade() }}
    from comparisons
),

z_scores as (
    select
        *,
        coalesce(case when served = 'model' then blend_z else response_z end, 0) as z
    from graded
)

select
    *,
    'uplift:' || campaign_id || ':' || variant as task,
    'qini' as metric,
    case when baseline_value > 0 then 'a plain response model' else 'treating everyone' end as rule,
    case
        when model_value is null then 'Too few outcomes or features for a model. Everybody gets the average uplift.'
        when z < 2 then 'No difference between customers could be found. Scores stay near the average uplift.'
    end as note,
    case when served = 'model' then mean_blend else mean_response end as mean_score,
    -- The calibration slope on held-out outcomes, shrunk towards 0 when `z` is small.
    case
        when z <= 0 then 0
        else least(greatest(case when served = 'model' then blend_slope else response_slope end, 0.01), 3)
            * greatest(1 - 2 / (z * z), 0.02)
    end as slope
from z_scores
