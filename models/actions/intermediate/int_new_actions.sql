{% set preference = 'tier asc, surplus desc nulls last, allocation_order asc, action asc' %}
{% set earlier_usage = 'sum(usage) over (partition by action order by gain desc nulls last, value_at_risk desc, customer_id)'
    ~ ' - usage' %}

-- `price` is the action's shadow price for the budget and capacity that it uses. Maximising `surplus` per customer
-- meets both constraints approximately; the steps that follow enforce them exactly. A hold-out is chosen like any other
-- customer, but uses no budget or capacity.
with priced_options as (
    select
        options.*,
        options.gain - coalesce(prices.price, 0) as surplus,
        case when options.gain is null then 2 when options.gain >= coalesce(prices.price, 0) then 1 else 3 end as tier,
        case when options.is_holdout then 0 else 1 end as usage
    from {{ ref('regulars', 'int_action_options') }} as options
    left join {{ ref('regulars', 'int_action_prices') }} as prices on options.action = prices.action
),

first_choices as (
    select * from priced_options
    where tier <= 2
    qualify row_number() over (partition by customer_id order by {{ preference }}) = 1
),

within_capacity as (
    select * from first_choices
    qualify coalesce({{ earlier_usage }} < capacity, true)
),

-- Those whom their first choice had no room for try the best action that still has some, and then one without a limit.
used_capacity as (
    select
        action,
        sum(usage) as customer_count
    from within_capacity
    group by action
),

second_choices as (
    select
        options.*,
        options.capacity - coalesce(used_capacity.customer_count, 0) as free_capacity
    from priced_options as options
    left join used_capacity on options.action = used_capacity.action
    where
        coalesce(options.capacity > coalesce(used_capacity.customer_count, 0), true)
        and options.customer_id not in (select within_capacity.customer_id from within_capacity)
    qualify row_number() over (
        partition by options.customer_id order by {{ preference | replace('action', 'options.action') }}
    ) = 1
),

limited_choices as (
    select
        customer_id,
        action
    from within_capacity
    union all
    select
        customer_id,
        action
    from second_choices
    qualify coalesce({{ earlier_usage }} < free_capacity, true)
),

choices as (
    select options.*
    from priced_options as options
    inner join limited_choices on options.customer_id = limited_choices.customer_id and options.action = limited_choices.action
    union all
    select * from priced_options
    where capacity is null and customer_id not in (select limited_choices.customer_id from limited_choices)
    qualify row_number() over (partition by customer_id order by {{ preference }}) = 1
),

chosen as (
    select choices.*
    from choices
    {% if var('regulars_action_budget') is not none %}
        cross join {{ ref('regulars', 'int_action_budget') }} as budget
        qualify
            coalesce(choices.cost, 0) = 0
            or sum(cast(choices.usage * choices.cost as decimal(28, 9))) over (
                order by choices.tier asc, choices.cost / choices.gain asc, choices.value_at_risk desc, choices.customer_id asc
                rows unbounded preceding
            ) + (1 - choices.usage) * choices.cost <= budget.remaining
    {% endif %}
)

select
    customer_id,
    action,
    as_of as assigned_on,
    is_holdout,
    holdout_probability,
    {{ var('regulars_action_days') }} as outcome_days,
    case
        when campaign_id is not null or verdict = 'works' then 'measured' when gain is not null then 'assumed' else 'playbook'
    end as basis,
    cost,
    case
        when cost is null then null
        when campaign_id is null and verdict = 'works' then round(net_gain, 4)
        else gain
    end as expected_gain,
    case
        when campaign_id is not null
            then
                'In ' || campaign_id || ', this made customers like them ' || {{ regulars.format_number('100 * effect', 2) }}
                || ' points likelier to ' || case when is_retention then 'stay' else 'buy' end
                || ', which is worth ' || {{ regulars.format_number('outcome_value', 2) }}
        when verdict = 'works'
            then
                coalesce(audience_reason || '. ', '') || 'This action has added '
                || {{ regulars.format_number('gain_per_customer', 2) }} || ' of revenue per customer'
        when gain is not null
            then
                {{ regulars.format_number('outcome_value', 2) }} || ' of their value is at risk; assumed to keep '
                || {{ regulars.format_number('100 * effect', 1) }} || '% of it'
        else audience_reason
    end as reason
from chosen
