{{ regulars.configure_model() }}

with spells as (
    select
        renewals.*,
        {{ regulars.get_period_start("'month'", regulars.get_period_number("'month'", 'spells.started_on')) }} as cohort_start
    from {{ ref('regulars', 'int_renewal_spells') }} as renewals
    inner join {{ ref('regulars', 'subscription_spells') }} as spells
        on renewals.customer_id = spells.customer_id and renewals.spell_number = spells.spell_number
    where renewals.cutoff_index = 0
),

patterns as (
    select
        cohort_start,
        billing_months,
        renewals,
        renewals_due,
        count(*) as subscribers
    from spells
    where renewals_due > 0
    group by cohort_start, billing_months, renewals, renewals_due
),

renewal_spine as (
    select
        *,
        {{ regulars.generate_integers(1, 'renewals_due') }} as renewal
    from patterns
),

renewal_counts as (
    select
        cohort_start,
        billing_months,
        renewal,
        cast(sum(subscribers) as bigint) as cohort_size,
        cast(sum(case when renewals >= renewal - 1 then subscribers else 0 end) as bigint) as due,
        cast(sum(case when renewals >= renewal then subscribers else 0 end) as bigint) as renewed
    from renewal_spine
    group by cohort_start, billing_months, renewal
)

select
    *,
    {{ regulars.divide_safely('renewed', 'due') }} as retention_rate,
    {{ regulars.divide_safely('due - renewed', 'due') }} as churn_rate,
    renewed / cohort_size as survival
from renewal_counts
