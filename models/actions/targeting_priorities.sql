-- Without a control group, the mean probability of a task selects the ranking strategy.
with scores as (
    select
        predictions.task,
        predictions.customer_id,
        predictions.probability
    from {{ ref('regulars', 'predictions') }} as predictions
    inner join {{ ref('regulars', 'prediction_tasks') }} as tasks on predictions.task = tasks.task
    where not tasks.is_sensitive and tasks.kind not in ('churn', 'subscription_churn', 'vip')
    {% if regulars.is_module_enabled('campaigns') %}
        union all
        select
            'response:' || scores.campaign_id || ':' || scores.variant as task,
            scores.customer_id,
            coalesce(scores.response, arms.conversion_rate) as probability
        from {{ ref('regulars', 'int_uplift_scores') }} as scores
        inner join {{ ref('regulars', 'int_uplift_arms') }} as arms
            on scores.campaign_id = arms.campaign_id and scores.variant = arms.variant
        where scores.is_today and not arms.has_control
    {% endif %}
),

strategies as (
    select
        task,
        case
            when {{ regulars.sum_exactly('probability') }} / count(*) < 0.2 then 'highest probability'
            when {{ regulars.sum_exactly('probability') }} / count(*) > 0.8 then 'lowest probability'
            else 'nearest to one half'
        end as strategy
    from scores
    group by task
)

select
    scores.*,
    strategies.strategy,
    cast(rank() over (partition by scores.task order by case strategies.strategy
        when 'highest probability' then -scores.probability
        when 'lowest probability' then scores.probability
        else abs(scores.probability - 0.5)
    end) as int) as priority
from scores
inner join strategies on scores.task = strategies.task
