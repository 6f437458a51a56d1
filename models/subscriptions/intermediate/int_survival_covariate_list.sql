{{ regulars.configure_model() }}

with built_in as (
    {{ regulars.select_rows({'column_name': 'string', 'label': 'string'}, [
        ['billing_cycle', 'billing_months'], ['monthly_amount', 'monthly amount'], ['won_back', 'won back'],
    ]) }}
),

-- Where each plan has one price, `monthly_amount` is collinear with the plan and is excluded.
variable_price_plans as (
    select plan from {{ ref('regulars', 'int_subscriptions') }}
    group by plan, billing_months
    having count(distinct amount) > 1 or plan is null
)

-- Of two collinear covariates, the one with the lower `preference` is kept.
select
    case when input = 'subscriptions' then 1 else 3 end as preference,
    column_name,
    attribute as label,
    kind
from {{ ref('regulars', 'customer_attributes') }}
where is_used and input in ('subscriptions', 'customers')

union all

select
    2 as preference,
    column_name,
    label,
    null as kind
from built_in
where column_name <> 'monthly_amount' or (select count(*) from variable_price_plans) > 0
