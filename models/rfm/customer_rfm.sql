{{ regulars.configure_model() }}

with buyers as (
    select
        customer_id,
        recency_days,
        purchases as frequency,
        cast(revenue as double) as monetary,
        first_purchase_on,
        last_purchase_on
    from {{ ref('regulars', 'int_buyers') }}
),

cut_points as (
    select
        {% for measure in ['recency', 'frequency', 'monetary'] %}
            {% for score in range(2, 6) %}
                max(cut_point) filter (where measure = '{{ measure }}' and score = {{ score }})
                    as {{ measure }}_{{ score }},
            {% endfor %}
        {% endfor %}
        1 as lowest_score
    from {{ ref('regulars', 'rfm_cut_points') }}
),

scored as (
    select
        buyers.*,
        {% for measure, comparison in [
            ('recency', 'recency_days <='), ('frequency', 'frequency >='), ('monetary', 'monetary >='),
        ] %}
            case
                {% for score in [5, 4, 3, 2] %}
                    when buyers.{{ comparison }} cut_points.{{ measure }}_{{ score }} then {{ score }}
                {% endfor %}
                else cut_points.lowest_score
            end as {{ measure }}_score{{ ',' if not loop.last }}
        {% endfor %}
    from buyers
    cross join cut_points
),

cells as (
    select distinct
        recency_score,
        frequency_score,
        monetary_score
    from scored
),

cell_segments as (
    select
        cells.recency_score,
        cells.frequency_score,
        cells.monetary_score,
        coalesce(min_by(segments.rfm_segment, segments.priority), 'Other') as rfm_segment,
        min_by(segments.suggested_action, segments.priority) as suggested_action
    from cells
    left join {{ regulars.get_lookup_table('rfm_segments') }} as segments
        on
            cells.recency_score between segments.min_recency and segments.max_recency
            and cells.frequency_score between segments.min_frequency and segments.max_frequency
            and cells.monetary_score between segments.min_monetary and segments.max_monetary
    group by cells.recency_score, cells.frequency_score, cells.monetary_score
)

select
    scored.*,
    cell_segments.rfm_segment,
    cell_segments.suggested_action
from scored
inner join cell_segments
    on
        scored.recency_score = cell_segments.recency_score
        and scored.frequency_score = cell_segments.frequency_score
        and scored.monetary_score = cell_segments.monetary_score
