{{ regulars.configure_model() }}

{% for score in ['blend', 'response'] + regulars.get_uplift_learners() %}
    select
        campaign_id,
        variant,
        '{{ score }}' as method,
        round(sum(effect * ({{ score }}_position - 0.5)), 9) as qini,
        round(sqrt(sum(power(effect * ({{ score }}_position - 0.5), 2))), 9) as standard_error
    from {{ ref('regulars', 'int_uplift_backtest') }}
    group by campaign_id, variant
    {{ 'union all' if not loop.last }}
{% endfor %}
