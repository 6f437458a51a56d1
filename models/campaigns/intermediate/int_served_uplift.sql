{{ regulars.configure_model(materialized='view') }}

select
    scores.campaign_id,
    scores.variant,
    scores.customer_id,
    scores.example_key,
    scores.is_today,
    round(least(greatest(grades.average_uplift + coalesce(
        grades.slope * (case when grades.served = 'model' then scores.blend else scores.response end - grades.mean_score), 0
    ), -1), 1), 9) as uplift
from {{ ref('regulars', 'int_uplift_scores') }} as scores
inner join {{ ref('regulars', 'int_uplift_grades') }} as grades
    on scores.campaign_id = grades.campaign_id and scores.variant = grades.variant
