{{ regulars.configure_model() }}

{{ regulars.select_finding(
    'campaign_contacts', 'no_control_group', 'warning', 'contacts',
    "'Campaign ' || campaign_id || ' has no control group with outcomes, so no uplift is claimed.'",
    'Hold some customers out next time; see regulars_experiments.'
) }}
from {{ ref('regulars', 'int_campaigns') }}
where not has_control

union all

{{ regulars.select_finding(
    'campaign_contacts', 'unbalanced_arms', 'warning', 'null',
    "'In ' || campaign_id || ', ' || variant || ' differs from its control in ' || " ~ regulars.join_sorted('dimension')
        ~ " || '. Its uplift may come from who was chosen.'",
    'Assign at random, or supply assignment_probability.'
) }}
from {{ ref('regulars', 'campaign_balance') }} as balance
where not balance.is_balanced and not exists (
    select 1 from {{ ref('regulars', 'int_comparison_models') }} as models
    where
        models.campaign_id = balance.campaign_id and models.variant = balance.variant and models.reference = 'controls'
        and models.method <> 'unadjusted'
)
group by campaign_id, variant

union all

{{ regulars.select_finding(
    'campaign_contacts', 'unbalanced_arms', 'warning', 'contacts',
    "'In ' || campaign_id || ', ' || variant || ' differs from its control in ' || adjusted_for"
        ~ " || '. Its uplift is adjusted for that, but not for differences that the inputs do not record.'",
    'Assign at random, or supply assignment_probability.'
) }}
from {{ ref('regulars', 'campaign_results') }}
where adjusted_for is not null

union all

{% for check_name, condition in [('no_overlap', 'is null'), ('partial_overlap', 'is not null')] %}
    {{ regulars.select_finding(
        'campaign_contacts', check_name, 'warning', 'results.contacts - results.compared_contacts',
        "'Campaign ' || results.campaign_id || ', variant ' || results.variant || '. ' || results.note",
        'Hold out a random share of every send and audience. List attributes that were recorded after the send in'
            ~ ' regulars_exclude_attributes.'
    ) }}
    from {{ ref('regulars', 'campaign_results') }} as results
    inner join {{ ref('regulars', 'int_campaigns') }} as campaigns on results.campaign_id = campaigns.campaign_id
    where campaigns.has_control and results.note is not null and results.conversion_uplift {{ condition }}

    union all
{% endfor %}

{{ regulars.select_finding(
    'campaign_contacts', 'post_send_attributes', 'info', 'count(distinct campaign_id)',
    "'Campaign results are not adjusted for attributes that seem to date from after the send: ' || ignored_attributes || '.'",
    'If one is known before sending, list it in regulars_include_attributes.'
) }}
from {{ ref('regulars', 'int_comparison_models') }}
where ignored_attributes is not null
group by ignored_attributes

union all

{{ regulars.select_finding(
    'campaign_contacts', 'partial_probabilities', 'warning', 'count(*) - count(assignment_probability)',
    "'Some contacts of ' || campaign_id || ' lack assignment_probability, so none is weighted.'", 'Fill it in for all.'
) }}
from {{ ref('regulars', 'int_contacts') }}
group by campaign_id
having count(assignment_probability) not in (0, count(*))

union all

{{ regulars.select_finding('campaign_contacts', 'thin_uplift', 'info', 'null', "task || ': ' || note") }}
from {{ ref('regulars', 'int_uplift_grades') }}
where note is not null

union all

{{ regulars.select_finding(
    'campaign_contacts', 'possible_leak', 'warning', 'null',
    "label || ' is left out of campaign models. It is a possible leak: ' || reason || '.'",
    'If it is known before sending, list it in regulars_include_attributes.'
) }}
from {{ ref('regulars', 'int_uplift_leaks') }}
