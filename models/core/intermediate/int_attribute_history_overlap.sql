{% set order_measures = {
    'spend': 'revenue',
    'spend before refunds': 'revenue + refunded',
    'number of purchases': 'purchases',
    'number of items': 'quantity',
    'average order': 'cast(revenue as double) / purchases',
    'days since the last purchase': 'recency_days',
    'days from first to last purchase': 'tenure_days - recency_days',
} %}
{% set subscription_measures = {'length of the subscription': 'tenure_days', 'cancellation': 'has_ended'} %}

-- How well each attribute predicts a customer's totals as of today. An attribute that restates one, such as lifetime
-- spend or a tier derived from it, would leak purchases made after a training example's cutoff date.
with sampled as (
    select * from {{ ref('regulars', 'int_attribute_sample') }}
),

sampled_keys as (
    select distinct
        input,
        row_key
    from sampled
),

buyers as (
    select
        sampled_keys.*,
        buyers.*
    from {{ ref('regulars', 'int_buyers') }} as buyers
    inner join sampled_keys on buyers.customer_id = sampled_keys.row_key and sampled_keys.input = 'customers'
),

subscribers as (
    select
        subscriptions.customer_id,
        max(subscriptions.row_key) as row_key,
        {{ regulars.count_days('min(subscriptions.started_on)', 'max(coalesce(subscriptions.ended_on, settings.as_of))') }}
            as tenure_days,
        case when count(subscriptions.ended_on) = count(*) then 1 else 0 end as has_ended
    from {{ ref('regulars', 'int_subscriptions') }} as subscriptions
    cross join {{ ref('regulars', 'settings') }} as settings
    group by subscriptions.customer_id
),

sampled_subscribers as (
    {% for input, key in [('customers', 'customer_id'), ('subscriptions', 'row_key')] %}
        select
            sampled_keys.*,
            subscribers.tenure_days,
            subscribers.has_ended
        from subscribers
        inner join sampled_keys on subscribers.{{ key }} = sampled_keys.row_key and sampled_keys.input = '{{ input }}'
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

history_totals as (
    {% for source, measures in [('buyers', order_measures), ('sampled_subscribers', subscription_measures)] %}
        {% for measure, expression in measures.items() %}
            select
                input,
                row_key,
                '{{ measure }}' as measure,
                cast({{ expression }} as double) as amount
            from {{ source }}
            {{ 'union all' if not loop.last }}
        {% endfor %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

levels as (
    select
        input,
        row_key,
        column_name,
        case
            when number_value is null then coalesce('=' || text_value, 'blank')
            else cast(floor(
                10 * (rank() over (partition by column_name order by number_value nulls last) - 1)
                / greatest(count(number_value) over (partition by column_name), 1)
            ) as string)
        end as level_name
    from sampled
),

ranked as (
    select
        input,
        row_key,
        measure,
        -- Twice the mid-rank, which is a whole number and so sums exactly.
        cast(
            2 * rank() over (partition by input, measure order by amount) + count(*) over (partition by input, measure, amount)
            as bigint
        ) as doubled_rank
    from history_totals
    where amount is not null
),

by_level as (
    select
        levels.column_name,
        ranked.measure,
        cast(count(*) as double) as row_count,
        cast(sum(ranked.doubled_rank) as double) as rank_sum,
        cast(sum(ranked.doubled_rank * ranked.doubled_rank) as double) as rank_square_sum
    from levels
    inner join ranked on levels.input = ranked.input and levels.row_key = ranked.row_key
    group by levels.column_name, ranked.measure, levels.level_name
),

-- Eta squared of the ranks by level, and its maximum for levels of these sizes.
effect_sizes as (
    select
        column_name,
        measure,
        {{ regulars.divide_safely(
            'sum(rank_sum * rank_sum / row_count) - power(sum(rank_sum), 2) / sum(row_count)',
            'sum(rank_square_sum) - power(sum(rank_sum), 2) / sum(row_count)'
        ) }} as eta_squared,
        1 - sum(power(row_count, 3)) / power(sum(row_count), 3) as max_eta_squared
    from by_level
    group by column_name, measure
    having sum(row_count) >= 10 * count(*) and count(*) > 1
)

select
    column_name,
    measure,
    round(least(eta_squared / max_eta_squared, 1), 3) as overlap
from effect_sizes
where eta_squared is not null
qualify row_number() over (partition by column_name order by round(eta_squared / max_eta_squared, 6) desc, measure asc) = 1
