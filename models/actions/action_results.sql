{% set action_month = 'partition by action, year(assigned_on), month(assigned_on)' %}

-- Outcomes are compared within each action and month, after regressing out earlier revenue.
with centred as (
    select
        *,
        treatment - treatment_probability as weight,
        {% for name in ['treatment', 'send_count', 'revenue', 'earlier_revenue'] %}
            {{ name }} - cast(sum(cast({{ name }} as decimal(28, 6))) over ({{ action_month }}) as double)
            / count(*) over ({{ action_month }}) as centred_{{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('regulars', 'int_action_outcomes') }}
),

slopes as (
    select
        action,
        round(coalesce({{ regulars.divide_safely(
            'sum(centred_revenue * centred_earlier_revenue)', 'sum(power(centred_earlier_revenue, 2))'
        ) }}, 0), 6) as slope
    from centred
    group by action
),

residuals as (
    select
        centred.*,
        centred.treatment_probability * (1 - centred.treatment_probability) as information,
        centred.centred_revenue - slopes.slope * centred.centred_earlier_revenue as residual
    from centred
    inner join slopes on centred.action = slopes.action
),

-- Weighting by treatment less its probability keeps the estimate unbiased where the hold-out share has changed. Of the
-- two variances, the first is too small if the hold-out misses the large spenders, and the second if it catches one.
estimates as (
    select
        action,
        cast(sum(treatment) as bigint) as treated_count,
        cast(sum(1 - treatment) as bigint) as holdout_count,
        cast(nullif(sum(treatment * send_count), 0) as bigint) as sent_count,
        {{ regulars.count_days('min(assigned_on)', 'max(assigned_on + outcome_days)') }} as measured_days,
        sum(information) as information,
        {{ regulars.divide_safely('sum(weight * residual)', 'sum(weight * centred_treatment)') }} as gain,
        {{ regulars.divide_safely('sum(weight * residual)', 'sum(weight * centred_send_count)') }} as gain_per_send,
        {{ regulars.divide_safely(
            'sqrt(greatest(sum(power(weight * residual, 2)), sum(information * power(residual, 2))))',
            'abs(sum(weight * centred_treatment))'
        ) }} as standard_error
    from residuals
    group by action
),

-- A normal-mixture confidence sequence (Robbins, 1970), which holds at every look. Its 5% is shared among the actions.
intervals as (
    select
        *,
        case
            when least(treated_count, holdout_count) >= 10 and standard_error > 1e-6
                then standard_error * sqrt((1 + 20 / information) * (2 * ln(count(*) over () / 0.05) + ln(1 + information / 20)))
        end as half_width
    from estimates
),

pending as (
    select
        action,
        count(*) filter (where elapsed_days < outcome_days) as pending_count,
        min(outcome_days - elapsed_days) filter (where elapsed_days < outcome_days) as days_to_next_outcome
    from {{ ref('regulars', 'int_past_actions') }}
    group by action
)

select
    pending.action,
    coalesce(intervals.treated_count, 0) as treated_count,
    coalesce(intervals.holdout_count, 0) as holdout_count,
    pending.pending_count,
    case when intervals.half_width is not null then round(intervals.gain, 4) end as gain_per_customer,
    round(intervals.gain - intervals.half_width, 4) as gain_low,
    round(intervals.gain + intervals.half_width, 4) as gain_high,
    case when intervals.half_width is not null then round(intervals.standard_error, 4) end as standard_error,
    coalesce(abs(intervals.gain) > intervals.half_width, false) as is_significant,
    case
        when intervals.half_width is null then 'too early'
        when intervals.gain > intervals.half_width then 'works'
        when intervals.gain < -intervals.half_width then 'harms'
        else 'undecided'
    end as verdict,
    -- The interval narrows with the square root of time. 3650 stands for ten years or more.
    cast(case
        when intervals.action is null then pending.days_to_next_outcome
        when intervals.half_width is null
            then ceil(least(greatest(10 / (intervals.holdout_count + 0.5) - 1, 0.1) * intervals.measured_days, 3650))
        else ceil(least(
            greatest(power(intervals.half_width / greatest(abs(intervals.gain), 1e-9), 2) - 1, 0) * intervals.measured_days, 3650
        ))
    end as int) as days_to_verdict,
    intervals.sent_count,
    case when intervals.sent_count is not null then round(intervals.gain_per_send, 4) end as gain_per_send
from pending
left join intervals on pending.action = intervals.action
