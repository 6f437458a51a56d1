-- The input of the shadow-price solver: the 3,000 customers with the highest gain, and a weighted sample of the rest.
with customers as (
    select
        customer_id,
        row_number() over (order by max(gain) desc, customer_id asc) <= 3000 as is_top,
        greatest((count(*) over () - 3000) / 3000, 1) as weight
    from {{ ref('regulars', 'int_action_options') }}
    where gain is not null and not is_holdout
    group by customer_id
)

select
    options.customer_id,
    options.action,
    coalesce(options.cost, 0) as cost,
    options.capacity,
    options.gain,
    case when customers.is_top then 1 else customers.weight end as weight,
    budget.remaining as budget
from {{ ref('regulars', 'int_action_options') }} as options
inner join customers on options.customer_id = customers.customer_id
cross join {{ ref('regulars', 'int_action_budget') }} as budget
where
    options.gain is not null
    and not options.is_holdout
    and (customers.is_top or {{ regulars.is_sampled('customers.customer_id', '1 / customers.weight') }})
