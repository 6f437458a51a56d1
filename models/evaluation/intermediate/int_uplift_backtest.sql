{{ regulars.configure_model('campaigns') }}

{% set scores = ['blend', 'response'] + regulars.get_uplift_learners() %}

-- One row per variant and treated or control contact in their overlap. Over any group selected by score, `effect`
-- sums to the uplift per customer. Subtracting the expected outcome reduces variance without adding bias.
with outcomes as (
    select
        scores.*,
        contacts.is_treated,
        contacts.converted,
        contacts.revenue,
        contacts.input_weight,
        contacts.weight,
        contacts.expected_conversion,
        contacts.expected_revenue,
        contacts.variance_factor,
        cast(contacts.weight as decimal(28, 6)) as exact_weight
    from {{ ref('regulars', 'int_uplift_scores') }} as scores
    inner join {{ ref('regulars', 'int_compared_contacts') }} as contacts
        on scores.example_key = contacts.row_key and scores.variant = contacts.variant and contacts.reference = 'controls'
    where scores.blend is not null and contacts.weight > 0
    qualify {{ regulars.is_sampled('scores.example_key',
        '200000 / count(*) over (partition by scores.campaign_id, scores.variant)') }}
)

-- A position is a weighted mid-rank, so that a constant uplift has a Qini of 0 under any weights.
select
    *,
    {% for score in scores %}
        (
            cast(sum(exact_weight) over (partition by campaign_id, variant order by {{ score }}) as double)
            - cast(sum(exact_weight) over (partition by campaign_id, variant, {{ score }}) as double) / 2
        ) / cast(sum(exact_weight) over (partition by campaign_id, variant) as double) as {{ score }}_position,
    {% endfor %}
    case when is_treated then 1 else -1 end * (converted - response + blend / 2) * weight
    / cast(sum(exact_weight) over (partition by campaign_id, variant, is_treated) as double) as effect
from outcomes
