{{ regulars.configure_model() }}

with contacts as (
    select
        compared.*,
        segments.segment
    from {{ ref('regulars', 'int_compared_contacts') }} as compared
    inner join {{ ref('regulars', 'int_campaign_segments') }} as segments on compared.row_key = segments.example_key
),

effects as (
    {{ regulars.compare_groups('contacts', ['campaign_id', 'segment', 'variant', 'reference']) }}
),

-- The reference group's own rate plus the effect, which in a randomised campaign is the variant's own rate. Against the
-- other variants, the effect is applied to their share of the segment only, on top of the rate of all variants.
adjusted as (
    select
        *,
        case
            when reference = 'controls' then unadjusted_reference_rate + conversion_uplift
            else treated_share * unadjusted_rate + (1 - treated_share) * (unadjusted_reference_rate + conversion_uplift)
        end as adjusted_rate,
        sum(contacts * unadjusted_rate) over segment_variants / nullif(sum(contacts) over segment_variants, 0) as pooled_rate
    from effects
    window segment_variants as (partition by campaign_id, segment, reference)
),

-- Other variants are the preferred reference. Without any comparable contacts, no variant is ranked above another.
ranked as (
    select
        *,
        coalesce(adjusted_rate, pooled_rate) as rate
    from adjusted
    where contacts > 0
    qualify row_number() over (partition by campaign_id, segment, variant order by adjusted_rate is null asc, reference desc) = 1
)

select
    campaign_id,
    segment,
    variant,
    contacts,
    conversions,
    conversions / contacts as conversion_rate,
    compared_contacts,
    round(least(greatest(rate, 0), 1), 9) as adjusted_rate
from ranked
