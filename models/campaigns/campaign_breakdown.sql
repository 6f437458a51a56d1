{{ regulars.configure_model() }}

with contacts as (
    select
        compared.*,
        levels.kind,
        levels.dimension,
        levels.level_name
    from {{ ref('regulars', 'int_compared_contacts') }} as compared
    inner join {{ ref('regulars', 'int_contact_levels') }} as levels on compared.row_key = levels.row_key
    where compared.reference = 'controls'
),

effects as (
    {{ regulars.compare_groups('contacts', ['campaign_id', 'variant', 'kind', 'dimension', 'level_name']) }}
),

-- Groups that were formed after the send, such as those who clicked, have no comparable controls.
annotated as (
    select
        effects.*,
        case
            when effects.reference_contacts = 0 then 'No control has this value.'
            when effects.conversion_uplift is null then 'No control with this value is comparable with the treated contacts.'
            when
                effects.kind like '% attribute'
                and instr(', ' || models.ignored_attributes || ', ', ', ' || effects.dimension || ', ') > 0
                then 'This attribute seems to date from after the send.'
        end as note
    from effects
    inner join {{ ref('regulars', 'int_comparison_models') }} as models
        on effects.campaign_id = models.campaign_id and effects.variant = models.variant and models.reference = 'controls'
    where effects.contacts > 0
)

select
    campaign_id,
    variant,
    kind,
    dimension,
    level_name,
    contacts,
    conversion_rate,
    case when note is null then reference_rate end as control_rate,
    case when note is null then conversion_uplift end as conversion_uplift,
    case when note is null then standard_error end as standard_error,
    note
from annotated
