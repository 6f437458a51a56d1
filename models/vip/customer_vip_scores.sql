{{ regulars.configure_model() }}

select
    outcomes.customer_id,
    scorecard.vip_score,
    scorecard.vip_score >= definition.score_threshold and not outcomes.is_early_vip as is_potential_vip,
    outcomes.is_early_vip,
    outcomes.is_vip,
    case when outcomes.is_learning then 'learning' when outcomes.is_decided then 'decided' else 'open' end as vip_stage,
    outcomes.spend as learning_spend
from {{ ref('regulars', 'int_vip_outcomes') }} as outcomes
inner join {{ ref('regulars', 'int_vip_scorecard') }} as scorecard on outcomes.customer_id = scorecard.customer_id
cross join {{ ref('regulars', 'vip_definition') }} as definition
