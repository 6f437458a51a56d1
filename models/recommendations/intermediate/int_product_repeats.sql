{{ regulars.configure_model() }}

{% set smoothing = 5 %}

-- Repeat rates per product after a first purchase and after later purchases. A purchase under 90 days old counts as a
-- fractional trial. Rates are shrunk towards the category's rate, and that towards the overall rate.
with histories as (
    select
        *,
        cast(floor(1000 * least(last_age / 90, 1)) as int) as exposure_thousandths
    from {{ ref('regulars', 'int_product_histories') }}
    where sample_index is not null
),

counts as (
    select
        histories.cutoff_index,
        histories.product,
        catalogue.category_number,
        1000 * count(*) filter (where histories.purchase_count > 1) as first_repeats,
        sum(case when histories.purchase_count > 1 then 1000 else histories.exposure_thousandths end) as first_trials,
        1000 * sum(greatest(histories.purchase_count - 2, 0)) as later_repeats,
        sum(case
            when histories.purchase_count > 1 then 1000 * (histories.purchase_count - 2) + histories.exposure_thousandths else 0
        end) as later_trials,
        median((histories.first_age - histories.last_age) / nullif(histories.purchase_count - 1, 0)) as gap_days
    from histories
    inner join {{ ref('regulars', 'int_product_index') }} as catalogue on histories.product = catalogue.product
    group by histories.cutoff_index, histories.product, catalogue.category_number
),

priors as (
    select
        *,
        {% for stage in ['first', 'later'] %}
            (
                sum({{ stage }}_repeats) over (partition by cutoff_index, category_number)
                + {{ 1000 * smoothing }} * (sum({{ stage }}_repeats) over (partition by cutoff_index) + 500)
                / (sum({{ stage }}_trials) over (partition by cutoff_index) + 1000)
            ) / (sum({{ stage }}_trials) over (partition by cutoff_index, category_number) + {{ 1000 * smoothing }})
                as {{ stage }}_prior{{ ',' if not loop.last }}
        {% endfor %}
    from counts
)

select
    cutoff_index,
    product,
    {% for stage in ['first', 'later'] %}
        round(
            ({{ stage }}_repeats + {{ 1000 * smoothing }} * {{ stage }}_prior) / ({{ stage }}_trials + {{ 1000 * smoothing }}), 6
        ) as {{ stage }}_repeat_rate,
    {% endfor %}
    round(gap_days, 3) as gap_days
from priors
