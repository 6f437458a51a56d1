{{ regulars.configure_model() }}

{% set overrides = var('regulars_rfm_cut_points') %}

-- The value at which each score begins. Equal values share one position, so no cut point splits a tie.

-- Recency is negated, so that a higher `signed_value` is better for every measure.
with measures as (
    {% for measure, value in {'recency': '-recency_days', 'frequency': 'purchases', 'monetary': 'revenue'}.items() %}
        select
            '{{ measure }}' as measure,
            cast({{ value }} as double) as signed_value
        from {{ ref('regulars', 'int_buyers') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Ties take their midrank, except in frequency, where they take the minimum rank so that one-time buyers score 1.
positions as (
    select
        measure,
        signed_value,
        2 * (sum(count(*)) over (partition by measure order by signed_value rows unbounded preceding) - count(*))
        + case when measure = 'frequency' then 0 else count(*) end as doubled_position,
        sum(count(*)) over (partition by measure) as buyer_count
    from measures
    group by measure, signed_value
),

scores as (
    select {{ regulars.generate_integers(2, 5) }} as score
),

quintiles as (
    select
        positions.measure,
        scores.score,
        min(positions.signed_value) filter (
            where 5 * positions.doubled_position >= 2 * (scores.score - 1) * positions.buyer_count
        ) as signed_value
    from positions
    cross join scores
    group by positions.measure, scores.score
)

select
    measure,
    score,
    case when measure = 'recency' then abs(signed_value) else signed_value end as cut_point,
    false as is_override
from quintiles
where measure not in ({{ regulars.quote_literals(overrides | list) }})

{% for measure, cut_points in overrides.items() if execute %}
    {% for cut_point in cut_points | map('float') | sort(reverse=measure == 'recency') %}
        union all
        select
            {{ regulars.quote_literal(measure) }} as measure,
            {{ loop.index + 1 }} as score,
            cast({{ cut_point }} as double) as cut_point,
            true as is_override
    {% endfor %}
{% endfor %}
