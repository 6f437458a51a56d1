{{ regulars.configure_model() }}

{% set retention = var('regulars_retention_campaigns') or (['retention'] if regulars.is_demo() else []) %}

select
    campaign_id,
    bool_or(is_control and converted is not null) as has_control,
    count(distinct case when not is_control then variant end) as variants,
    count(*) as contacts,
    campaign_id in ({{ regulars.quote_literals(retention) }}) as is_retention,
    cast(row_number() over (order by max(sent_on) desc nulls last, campaign_id asc) as int) as age_rank,
    row_number() over (order by max(sent_on) desc nulls last, campaign_id asc) <= {{ var('regulars_modelled_campaigns') }}
        as is_modelled
from {{ ref('regulars', 'int_contacts') }}
group by campaign_id
