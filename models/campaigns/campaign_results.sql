{{ regulars.configure_model() }}

with compared_contacts as (
    select * from {{ ref('regulars', 'int_compared_contacts') }}
    where reference = 'controls'
),

effects as (
    {{ regulars.compare_groups('compared_contacts', ['campaign_id', 'variant'], has_revenue=true) }}
),

arms as (
    select
        campaign_id,
        variant,
        is_control,
        count(*) as sent_count,
        count(converted) as contacts,
        cast(coalesce(sum(converted), 0) as bigint) as conversions,
        {{ regulars.sum_exactly('revenue') }} as revenue,
        {{ regulars.sum_exactly('case when converted is not null then cost end') }} as cost,
        {{ regulars.sum_exactly('weight * converted') }}
        / {{ regulars.sum_exactly('case when converted is not null then weight end') }} as unadjusted_rate
    from {{ ref('regulars', 'int_contact_outcomes') }}
    group by campaign_id, variant, is_control
),

controls as (
    select
        campaign_id,
        {{ regulars.divide_safely(regulars.sum_exactly('revenue'), 'sum(conversions)') }} as order_value
    from arms
    where is_control
    group by campaign_id
),

overall as (
    select {{ regulars.divide_safely('sum(revenue)', 'sum(purchases)') }} as order_value from {{ ref('regulars', 'int_buyers') }}
),

comparisons as (
    select
        arms.*,
        effects.compared_contacts,
        coalesce(effects.conversion_rate, arms.unadjusted_rate) as conversion_rate,
        effects.reference_rate as control_rate,
        effects.conversion_uplift,
        1.959964 * effects.standard_error as conversion_margin,
        effects.revenue_uplift_per_contact,
        1.959964 * effects.revenue_standard_error as revenue_margin,
        coalesce(
            {{ regulars.divide_safely('arms.revenue', 'arms.conversions') }}, controls.order_value, overall.order_value
        ) as average_order_value,
        effects.unadjusted_rate - effects.unadjusted_reference_rate as unadjusted_uplift,
        case when models.method = 'adjusted' then models.confounders end as adjusted_for,
        case
            when effects.reference_contacts = 0 then 'No estimate: the campaign has no control contacts with outcomes.'
            when models.method = 'no overlap'
                then 'No estimate: treated and control contacts do not overlap in ' || models.confounders || '.'
            when effects.compared_contacts < effects.contacts or effects.compared_reference_contacts < effects.reference_contacts
                then 'The estimate leaves out ' || cast(effects.contacts - effects.compared_contacts as string) || ' of '
                    || cast(effects.contacts as string) || ' treated contacts and '
                    || cast(effects.reference_contacts - effects.compared_reference_contacts as string) || ' of '
                    || cast(effects.reference_contacts as string) || ' controls, which have no counterpart in the other group.'
        end as note
    from arms
    cross join overall
    left join controls on arms.campaign_id = controls.campaign_id and not arms.is_control
    left join effects on arms.campaign_id = effects.campaign_id and arms.variant = effects.variant and not arms.is_control
    left join {{ ref('regulars', 'int_comparison_models') }} as models
        on effects.campaign_id = models.campaign_id and effects.variant = models.variant and models.reference = 'controls'
)

select
    campaign_id,
    variant,
    is_control,
    contacts,
    sent_count - contacts as awaiting_outcome,
    conversions,
    conversion_rate,
    control_rate,
    conversion_uplift,
    conversion_uplift - conversion_margin as conversion_uplift_low,
    conversion_uplift + conversion_margin as conversion_uplift_high,
    abs(conversion_uplift) > conversion_margin as is_significant,
    conversion_uplift * compared_contacts as order_uplift,
    average_order_value,
    conversion_uplift * compared_contacts * average_order_value as revenue_uplift,
    revenue,
    revenue_uplift_per_contact,
    revenue_uplift_per_contact * compared_contacts as measured_revenue_uplift,
    (revenue_uplift_per_contact - revenue_margin) * compared_contacts as measured_revenue_uplift_low,
    (revenue_uplift_per_contact + revenue_margin) * compared_contacts as measured_revenue_uplift_high,
    cost,
    {{ regulars.divide_safely('revenue', 'cost') }} as return_on_ad_spend,
    {{ regulars.divide_safely(
        'contacts * coalesce(revenue_uplift_per_contact, conversion_uplift * average_order_value)', 'cost'
    ) }} as incremental_return_on_ad_spend,
    compared_contacts,
    unadjusted_uplift,
    adjusted_for,
    note
from comparisons
