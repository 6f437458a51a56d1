-- Products whose buyers have a higher rate of the task's outcome than the base rate.
with baskets as (
    select * from {{ ref('regulars', 'int_example_baskets') }}
    where outcome is not null
),

base_rates as (
    select
        task,
        {{ regulars.divide_safely('sum(case when outcome then weight else 0 end)', 'sum(weight)') }} as base_rate
    from {{ ref('regulars', 'int_sampled_examples') }}
    where outcome is not null
    group by task
),

buyers as (
    select
        task,
        product_id,
        customer_id,
        min(first_bought_on) as first_bought_on,
        sum(weight) as examples,
        sum(case when outcome then weight else 0 end) as positives
    from baskets
    group by task, product_id, customer_id
),

rates as (
    select
        buyers.task,
        buyers.product_id,
        count(*) as buyers,
        count(*) filter (where buyers.positives > 0) as later_buyers,
        {{ regulars.divide_safely('sum(buyers.positives)', 'sum(buyers.examples) * max(base_rates.base_rate)') }} as lift,
        median(case when buyers.positives > 0 then {{
            regulars.count_days('buyers.first_bought_on', 'targets.first_bought_on')
        }} end) as median_days_ahead
    from buyers
    inner join base_rates on buyers.task = base_rates.task
    left join {{ ref('regulars', 'int_target_purchases') }} as targets
        on buyers.task = targets.task and buyers.customer_id = targets.customer_id
    group by buyers.task, buyers.product_id
),

-- A lower confidence bound of the lift (two standard errors of its logarithm), which penalises small counts.
lift_bounds as (
    select
        *,
        round(lift * exp(-2 / sqrt(later_buyers)), 9) as lift_low
    from rates
    where later_buyers >= 5
)

select
    lift_bounds.task,
    cast(row_number() over (partition by lift_bounds.task order by lift_bounds.lift_low desc, lift_bounds.product_id asc) as int)
        as rank,
    lift_bounds.product_id,
    products.product_name,
    lift_bounds.buyers,
    lift_bounds.later_buyers,
    lift_bounds.lift,
    lift_bounds.lift_low,
    lift_bounds.median_days_ahead,
    tasks.is_sensitive
from lift_bounds
inner join {{ ref('regulars', 'int_products') }} as products on lift_bounds.product_id = products.product_id
inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on lift_bounds.task = tasks.task
where lift_bounds.lift_low > 1
