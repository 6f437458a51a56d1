with arm_sizes as (
    select
        experiment,
        variant,
        count(*) as customers
    from {{ ref('regulars', 'experiment_assignments') }}
    group by experiment, variant
),

arms as (
    select
        *,
        range_end - range_start as share,
        least(base_rate + smallest_uplift, 1) as treated_rate,
        max(range_end - range_start) filter (where is_control) over (partition by experiment) as control_share,
        max(range_end - range_start) filter (where not is_control) over (partition by experiment) as variant_share
    from {{ ref('regulars', 'int_experiment_arms') }}
)

-- Sample size for a two-sided z-test of one variant against control, with alpha 0.05 and power 0.8.
select
    arms.experiment,
    arms.variant,
    arms.is_control,
    coalesce(arm_sizes.customers, 0) as customers,
    cast(ceil(arms.share * power(1.959964 + 0.841621, 2) * (
        {{ regulars.divide_safely('arms.base_rate * (1 - arms.base_rate)', 'coalesce(arms.control_share, arms.variant_share)') }}
        + {{ regulars.divide_safely('arms.treated_rate * (1 - arms.treated_rate)', 'arms.variant_share') }}
    ) / nullif(power(arms.smallest_uplift, 2), 0)) as bigint) as customers_needed,
    arms.base_rate,
    arms.smallest_uplift
from arms
left join arm_sizes on arms.experiment = arm_sizes.experiment and arms.variant = arm_sizes.variant
