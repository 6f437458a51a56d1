{{ regulars.configure_model() }}

-- One row per spell with its initial covariates, for fitting, and one per active subscriber with the current ones, for
-- scoring. Fitting on later covariates would cause immortal time bias.
with terms as (
    select
        *,
        false as is_current
    from {{ ref('regulars', 'int_subscription_periods') }}
    qualify row_number() over (partition by customer_id, spell_number order by row_key) = 1

    union all

    select
        *,
        true as is_current
    from {{ ref('regulars', 'int_subscription_periods') }}
    where ended_on is null
    qualify row_number() over (partition by customer_id order by row_key desc) = 1
)

select
    terms.row_key,
    terms.customer_id,
    terms.is_current,
    spells.started_on,
    spells.tenure_months,
    spells.has_ended,
    {% for input, alias in [('subscriptions', 'terms'), ('customers', 'customers')] %}
        {% for attribute in regulars.get_used_attributes(input) %}
            {{ alias }}.{{ attribute.column_name }},
        {% endfor %}
    {% endfor %}
    terms.billing_months,
    cast(terms.billing_months as string) as billing_cycle,
    cast(terms.monthly_amount as double) as monthly_amount,
    case when spells.is_win_back then 1 else 0 end as won_back
from terms
inner join {{ ref('regulars', 'subscription_spells') }} as spells
    on terms.customer_id = spells.customer_id and terms.spell_number = spells.spell_number
inner join {{ ref('regulars', 'int_customers') }} as customers on terms.customer_id = customers.customer_id
