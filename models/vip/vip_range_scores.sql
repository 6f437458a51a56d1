{{ regulars.configure_model() }}

with shares as (
    select
        *,
        share_of_vips / share_of_others as ratio
    from {{ ref('regulars', 'int_vip_range_shares') }}
)

select
    shares.attribute,
    shares.range_label,
    shares.range_kind,
    shares.lower_bound,
    shares.upper_bound,
    shares.vips,
    shares.other_customers,
    shares.share_of_vips,
    shares.share_of_others,
    shares.ratio,
    10 * (shares.ratio / max(shares.ratio) over (partition by shares.attribute)) as score,
    attributes.weight
from shares
inner join {{ ref('regulars', 'vip_attributes') }} as attributes on shares.attribute = attributes.attribute
where attributes.status = 'used'
