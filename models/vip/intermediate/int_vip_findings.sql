{{ regulars.configure_model() }}

with attributes as (
    select * from {{ ref('regulars', 'vip_attributes') }}
),

training as (
    select
        count(*) as customers,
        count(*) filter (where is_vip) as vips
    from {{ ref('regulars', 'int_vip_outcomes') }}
    where cohort_role = 'fit'
),

scorecard as (
    select
        count(*) as candidate_count,
        count(*) filter (where status = 'used') as used_count
    from attributes
)

{{ regulars.select_finding(
    'order_lines', 'thin_vip_scorecard', 'warning', 'training.customers',
    "'There is no VIP scorecard. ' || case when scorecard.candidate_count = 0
        then 'Too few customers have finished both periods: it needs 5 later VIPs and 5 others, and has '
            || training.vips || ' and ' || (training.customers - training.vips) || '.'
        else 'No attribute separates later VIPs from the others beyond chance.' end",
    'Supply a longer history, or shorten regulars_vip_prediction_days.'
) }}
from training
cross join scorecard
where scorecard.used_count = 0

union all

{{ regulars.select_finding(
    'customers', 'possible_leak', 'warning', 'null',
    "attribute || ' is left out of the VIP scorecard. It is a possible leak: alone, it all but gives the outcome.'",
    'If it is known when a customer first buys, list it in regulars_include_attributes.'
) }}
from attributes
where status = 'possible leak'

{% for attribute in var('regulars_vip_weights') %}
    union all

    {{ regulars.select_finding(
        'customers', 'unknown_vip_weight', 'warning', 'null',
        regulars.quote_literal('regulars_vip_weights names ' ~ attribute ~ ', which the scorecard does not have.'),
        'Use the names in vip_attributes.'
    ) }}
    from attributes
    having count(*) > 0 and not bool_or(lower(attribute) = lower({{ regulars.quote_literal(attribute) }}))
{% endfor %}
