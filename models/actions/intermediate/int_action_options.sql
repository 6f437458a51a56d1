with actions as (
    select * from {{ ref('regulars', 'int_action_policy') }}
),

campaigns as (
    {{ regulars.select_optional('campaigns', 'int_campaigns', {
        'campaign_id': 'string', 'is_retention': 'boolean', 'is_modelled': 'boolean', 'age_rank': 'int',
    }) }}
),

results as (
    {{ regulars.select_optional('campaigns', 'campaign_results', {
        'campaign_id': 'string', 'variant': 'string', 'average_order_value': 'double', 'conversion_uplift': 'double',
        'is_significant': 'boolean',
    }) }}
),

grades as (
    {{ regulars.select_optional('campaigns', 'int_uplift_grades', {'task': 'string', 'grade': 'string'}) }}
),

uplift as (
    {{ regulars.select_optional('campaigns', 'customer_uplift', {
        'campaign_id': 'string', 'variant': 'string', 'customer_id': 'string', 'uplift_today': 'double',
    }) }}
),

margins as (
    {{ regulars.select_optional('value', 'int_customer_margins', {'customer_id': 'string', 'margin_rate': 'double'}) }}
),

-- The most recent campaign variant that measured an effect of each action.
arms as (
    select
        actions.action,
        results.campaign_id,
        results.variant,
        results.average_order_value,
        campaigns.is_retention
    from actions
    inner join results
        on
            lower(coalesce(actions.variant, actions.action)) = lower(results.variant)
            and coalesce(actions.campaign_id = results.campaign_id, true)
    inner join campaigns on results.campaign_id = campaigns.campaign_id
    left join grades on grades.task = 'uplift:' || results.campaign_id || ':' || results.variant
    where campaigns.is_modelled and results.conversion_uplift is not null and (results.is_significant or grades.grade = 'A')
    qualify row_number() over (partition by actions.action order by campaigns.age_rank, results.variant) = 1
),

measured as (
    select
        arms.action,
        uplift.customer_id,
        uplift.uplift_today as uplift,
        arms.campaign_id,
        arms.is_retention,
        arms.average_order_value * coalesce(margins.margin_rate, 1) as order_margin
    from arms
    inner join uplift on arms.campaign_id = uplift.campaign_id and arms.variant = uplift.variant
    left join margins on uplift.customer_id = margins.customer_id
),

last_assignments as (
    select
        customer_id,
        action,
        min(elapsed_days) as elapsed_days
    from {{ ref('regulars', 'int_past_actions') }}
    group by customer_id, action
),

listed as (
    select
        action,
        count(*) as customer_count
    from {{ ref('regulars', 'int_active_actions') }}
    where is_listed
    group by action
),

-- `effect` is the change in the probability of the outcome, and `outcome_value` is its value. The outcome is a sale for
-- a measured non-retention campaign, and retention otherwise. A playbook option has neither.
options as (
    select
        customers.customer_id,
        customers.value_at_risk,
        customers.audience_reason,
        actions.action,
        actions.cost,
        actions.capacity - coalesce(listed.customer_count, 0) as capacity,
        actions.holdout_probability,
        actions.allocation_weight,
        actions.verdict,
        actions.net_gain,
        actions.gain_per_customer,
        measured.campaign_id,
        coalesce(measured.is_retention, true) as is_retention,
        case
            when measured.uplift is null then actions.assumed_effect
            when measured.is_retention then least(measured.uplift, coalesce(customers.churn_risk, 1))
            else measured.uplift
        end as effect,
        case
            when measured.uplift is null then customers.value_at_risk
            when measured.is_retention then coalesce(customers.customer_value, measured.order_margin)
            else measured.order_margin
        end as outcome_value
    from {{ ref('regulars', 'int_customer_audiences') }} as customers
    cross join actions
    left join measured on customers.customer_id = measured.customer_id and actions.action = measured.action
    left join last_assignments
        on customers.customer_id = last_assignments.customer_id and actions.action = last_assignments.action
    left join listed on actions.action = listed.action
    where
        not customers.is_experiment_control
        and customers.customer_id not in (select active.customer_id from {{ ref('regulars', 'int_active_actions') }} as active)
        and coalesce(last_assignments.elapsed_days >= actions.repeat_days, true)
        and coalesce(actions.capacity > coalesce(listed.customer_count, 0), true)
        and coalesce(customers.churn_risk >= actions.min_churn_risk, true)
        and (
            actions.audience = customers.audience
            or measured.uplift is not null
            or (actions.audience is null and actions.assumed_effect is not null)
        )
),

gains as (
    select
        options.*,
        round(options.effect * options.outcome_value - coalesce(options.cost, 0), 4) as gain,
        settings.as_of,
        cast(settings.as_of as string) || ' ' || options.customer_id as draw_key
    from options
    cross join {{ ref('regulars', 'settings') }} as settings
)

-- Where its cost is unknown, a measured action must have an effect that is worth acting on.
select
    *,
    {{ regulars.hash_to_uniform("'hold-out ' || draw_key") }} < holdout_probability as is_holdout,
    -ln({{ regulars.hash_to_uniform("action || ' ' || draw_key") }}) / allocation_weight as allocation_order
from gains
where effect is null or (gain > 0 and (cost is not null or campaign_id is null or effect >= 0.03))
