{{ regulars.configure_model() }}

with shares as (
    select
        *,
        weight / sum(weight) over arm as share,
        power(sum(weight) over arm, 2) / sum(squared_weight) over arm as effective_size
    from {{ ref('regulars', 'int_level_results') }}
    where kind = 'segment' or kind like '% attribute'
    window arm as (partition by campaign_id, variant, kind, dimension)
),

arms as (
    select distinct
        campaign_id,
        variant,
        kind,
        dimension,
        effective_size
    from shares
),

-- A level that is absent from the treated or the control group has a share of 0 there.
paired_shares as (
    select
        arms.campaign_id,
        arms.variant,
        arms.kind,
        arms.dimension,
        shares.level_name,
        1 / arms.effective_size + 1 / controls.effective_size as inverse_size,
        coalesce(max(shares.share) filter (where shares.variant is not null), 0) as treated_share,
        coalesce(max(shares.share) filter (where shares.variant is null), 0) as control_share
    from arms
    inner join arms as controls
        on
            controls.variant is null
            and arms.campaign_id = controls.campaign_id
            and arms.kind = controls.kind
            and arms.dimension = controls.dimension
    inner join shares
        on
            arms.campaign_id = shares.campaign_id
            and arms.kind = shares.kind
            and arms.dimension = shares.dimension
            and coalesce(arms.variant = shares.variant, true)
    where arms.variant is not null
    group by 1, 2, 3, 4, 5, 6
),

differences as (
    select
        *,
        coalesce({{ regulars.divide_safely('abs(treated_share - control_share)',
            'sqrt((treated_share + control_share) * greatest(2 - treated_share - control_share, 0) / 4)') }}, 0)
            as standardised_difference
    from paired_shares
)

select
    campaign_id,
    variant,
    kind,
    dimension,
    round(max(standardised_difference), 6) as largest_difference,
    -- The limit is four standard errors, to allow for multiple comparisons.
    bool_and(standardised_difference < greatest(0.1, 4 * sqrt(inverse_size))) as is_balanced
from differences
group by campaign_id, variant, kind, dimension
