{{ regulars.configure_model() }}

{% set is_thompson = var('regulars_bandit') == 'thompson' %}

with overall_rates as (
    select
        campaign_id,
        variant,
        {{ regulars.sum_exactly('contacts * adjusted_rate') }} / sum(contacts) as rate
    from {{ ref('regulars', 'segment_content') }}
    group by campaign_id, variant
),

variants as (
    select
        results.campaign_id,
        results.variant,
        campaigns.variants,
        case when campaigns.has_control then cast({{ var('regulars_holdout_share') }} as double) else 0 end as control_share,
        coalesce(overall_rates.rate, 0.5) as overall_rate
    from {{ ref('regulars', 'campaign_results') }} as results
    inner join {{ ref('regulars', 'int_campaigns') }} as campaigns on results.campaign_id = campaigns.campaign_id
    left join overall_rates on results.campaign_id = overall_rates.campaign_id and results.variant = overall_rates.variant
    where campaigns.is_modelled and campaigns.variants > 1 and not results.is_control
),

segments as (
    select distinct segment from {{ ref('regulars', 'int_campaign_segments') }}
    where is_today
),

-- Each segment's rate is shrunk towards the variant's overall rate, with a prior weight of 10 contacts.
arms as (
    select
        variants.*,
        segments.segment,
        coalesce(observed.compared_contacts, 0) as contacts,
        (coalesce(observed.compared_contacts * observed.adjusted_rate, 0) + 10 * variants.overall_rate + 0.5)
        / (coalesce(observed.compared_contacts, 0) + 11) as rate
    from variants
    cross join segments
    left join {{ ref('regulars', 'segment_content') }} as observed
        on
            variants.campaign_id = observed.campaign_id
            and variants.variant = observed.variant
            and segments.segment = observed.segment
),

draw_numbers as (
    select {{ regulars.generate_integers(1, 1000 if is_thompson else 1) }} as draw
),

-- Thompson sampling draws each rate from a normal approximation of its posterior (Box-Muller transform). Epsilon-greedy
-- uses the point estimate.
draws as (
    select
        arms.*,
        draw_numbers.draw,
        {% if is_thompson %}
            arms.rate + sqrt(arms.rate * (1 - arms.rate) / (arms.contacts + 12))
            * sqrt(-2 * ln({{ regulars.hash_to_uniform("arms.variant || ' radius ' || draw_numbers.draw") }}))
            * cos(2 * pi() * {{ regulars.hash_to_uniform("arms.variant || ' angle ' || draw_numbers.draw") }})
        {% else %}
            arms.rate
        {% endif %}
            as drawn_rate
    from arms
    cross join draw_numbers
),

ranked_draws as (
    select
        *,
        row_number() over (partition by campaign_id, segment, draw order by drawn_rate desc, variant asc) = 1 as is_best
    from draws
),

shares as (
    select
        campaign_id,
        segment,
        variant,
        variants,
        control_share,
        rate,
        count(*) filter (where is_best) / count(*) as greedy_share,
        cast({{
            0.02 if is_thompson else
            'least(1, greatest(0.05, sqrt(15 * variants / (1 + sum(contacts) over (partition by campaign_id, segment)))))'
        }} as double) as epsilon
    from ranked_draws
    group by campaign_id, segment, variant, variants, control_share, rate, contacts
)

select
    campaign_id,
    segment,
    variant,
    false as is_control,
    rate as estimated_rate,
    epsilon,
    round((1 - control_share) * (epsilon / variants + (1 - epsilon) * greedy_share), 9) as assignment_probability
from shares

union all

select distinct
    campaign_id,
    segment,
    'control' as variant,
    true as is_control,
    null as estimated_rate,
    epsilon,
    control_share as assignment_probability
from shares
where control_share > 0
