-- What each action's results imply for the next assignments. Gains here are margin, net of a known cost.
with margins as (
    {{ regulars.select_optional('value', 'int_customer_margins', {'margin_rate': 'double'}) }}
),

overall as (
    select greatest(coalesce(round(avg(margin_rate), 6), 1), 0.01) as margin_rate from margins
),

actions as (
    select
        playbook.*,
        results.verdict,
        results.gain_per_customer,
        results.standard_error * overall.margin_rate as standard_error,
        case
            when results.standard_error is not null
                then results.gain_per_customer * overall.margin_rate - coalesce(playbook.cost, 0)
        end as net_gain
    from {{ ref('regulars', 'int_playbook') }} as playbook
    cross join overall
    left join {{ ref('regulars', 'action_results') }} as results on playbook.action = results.action
    -- An action is stopped once even the top of its interval does not pay.
    where coalesce(results.gain_high * overall.margin_rate >= coalesce(playbook.cost, 0), true)
)

select
    *,
    -- A larger hold-out limits a probable loss and reaches the verdict sooner.
    case
        when {{ var('regulars_holdout_share') }} > 0 and net_gain < -standard_error
            then greatest(cast({{ var('regulars_holdout_share') }} as double), 0.5)
        when verdict = 'works' then cast({{ var('regulars_holdout_share') }} as double) / 2
        else {{ var('regulars_holdout_share') }}
    end as holdout_probability,
    -- Actions with one audience share it about in proportion to the probability that each is best, as in Thompson sampling.
    round(exp(greatest(coalesce(
        1.7 * (net_gain - max(net_gain) over (partition by audience))
        / nullif(sqrt(sum(power(standard_error, 2)) over (partition by audience)), 0),
        0
    ), -3)), 6) as allocation_weight
from actions
