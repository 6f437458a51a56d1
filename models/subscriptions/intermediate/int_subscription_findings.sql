{{ regulars.configure_model() }}

{{ regulars.select_finding(
    'subscriptions', 'no_cancellations', 'warning', 'null',
    "'No subscription has ended. Survival is 1, and values assume half a cancellation among the renewals seen.'",
    'Include ended subscriptions in the input.'
) }}
from {{ ref('regulars', 'subscription_spells') }}
having count(*) > 0 and not bool_or(has_ended)

union all

{{ regulars.select_finding('subscriptions', 'thin_survival', 'warning', 'null', 'thin_reason') }}
from {{ ref('regulars', 'int_subscription_fits') }}
where is_champion and task = 'survival' and thin_reason is not null

union all

{{ regulars.select_finding(
    'subscriptions', 'thin_subscription_value', 'warning', 'count(*)',
    "'No renewal has fallen due on the ' || billing_months || '-month cycle, so these subscriptions have no value yet.'"
) }}
from {{ ref('regulars', 'subscription_value') }}
where derl is null
group by billing_months

union all

{{ regulars.select_finding(
    'subscriptions', 'no_subscription_amount', 'info', 'count(*)',
    "'Active subscriptions without an amount add no revenue and have no residual_value.'", 'Map amount under `columns`.'
) }}
from {{ ref('regulars', 'subscription_value') }}
where amount is null
having count(*) > 0

union all

{{ regulars.select_finding('subscriptions', 'cox_covariate', 'info', 'null', "'In the Cox model, ' || remark") }}
from ({{ regulars.select_report_items('int_subscription_fits', 'remarks') }}) as remarks
