{{ regulars.configure_model() }}

{% set used_group_names = ['all', 'billing_months'] %}

with spells as (
    select * from {{ ref('regulars', 'int_spell_covariates') }}
    where not is_current
),

members as (
    {% for name, level in [('all', "'all'"), ('billing_months', 'billing_cycle')] %}
        select
            '{{ name }}' as group_name,
            {{ level }} as group_value,
            tenure_months,
            has_ended
        from spells
        union all
    {% endfor %}
    {% for input, key in [('subscriptions', 'row_key'), ('customers', 'customer_id')] %}
        select
            levels.attribute as group_name,
            levels.level_name as group_value,
            spells.tenure_months,
            spells.has_ended
        from spells
        inner join {{ ref('regulars', 'int_attribute_levels') }} as levels
            on spells.{{ key }} = levels.row_key and levels.input = '{{ input }}'
        where levels.attribute not in ({{ regulars.quote_literals(used_group_names) }})
        {% do used_group_names.extend(regulars.get_used_attributes(input) | map(attribute='attribute')) %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

exits as (
    select
        group_name,
        group_value,
        tenure_months,
        count(*) as exits,
        count(*) filter (where has_ended) as cancelled
    from members
    group by group_name, group_value, tenure_months
),

months as (
    select
        group_name,
        group_value,
        {{ regulars.generate_integers(0, 'max_tenure_months') }} as tenure_months
    from (
        select
            group_name,
            group_value,
            max(tenure_months) as max_tenure_months
        from exits
        group by group_name, group_value
    ) as spans
),

risk_sets as (
    select
        months.*,
        cast(sum(exits.exits) over (
            partition by months.group_name, months.group_value order by months.tenure_months desc
        ) as bigint) as at_risk,
        coalesce(exits.cancelled, 0) as cancelled
    from months
    left join exits
        on
            months.group_name = exits.group_name
            and months.group_value = exits.group_value
            and months.tenure_months = exits.tenure_months
),

-- Kaplan-Meier as a sum of logarithms, with Greenwood's variance. `cancelled` equals `at_risk` only in a group's last
-- month.
log_estimates as (
    select
        *,
        sum(ln(nullif(1 - cancelled / at_risk, 0))) over cumulative as log_survival,
        sum({{ regulars.divide_safely('cancelled', 'at_risk * (at_risk - cancelled)') }}) over cumulative as variance
    from risk_sets
    window cumulative as (partition by group_name, group_value order by tenure_months)
)

select
    group_name,
    group_value,
    tenure_months,
    {% for column, z in [('survival', 0), ('survival_low', 1.959964), ('survival_high', -1.959964)] %}
        round(case
            when cancelled = at_risk then 0
            else exp(log_survival * exp({{ z }} * coalesce(sqrt(variance) / nullif(-log_survival, 0), 0)))
        end, 10) as {{ column }},
    {% endfor %}
    at_risk,
    cancelled
from log_estimates
