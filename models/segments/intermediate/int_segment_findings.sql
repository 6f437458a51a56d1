{{ regulars.configure_model() }}

{% for input, condition in [
    ('meter_readings', "task = 'load_shape'"),
    ('order_lines' if regulars.has_input('order_lines') else 'customers', "task <> 'load_shape'"),
] %}
    {{ regulars.select_finding(input, 'thin_segments', 'info', 'null', 'note') }}
    from {{ ref('regulars', 'int_segment_fits') }}
    where is_champion and note is not null and {{ condition }}

    union all
{% endfor %}

{{ regulars.select_finding(
    'meter_readings', 'no_load_shape', 'warning', 'count(distinct customer_id)',
    "'These customers have no load shape: they used nothing, or have no reading for over six hours of the clock.'",
    'Supply readings at least every six hours.'
) }}
from {{ ref('regulars', 'int_meter_readings') }}
where customer_id not in (select profiles.customer_id from {{ ref('regulars', 'int_load_profiles') }} as profiles)
having count(*) > 0

union all

{{ regulars.select_finding(
    'meter_readings', 'negative_readings', 'info', 'count(*)', "'Negative readings count as no use.'"
) }}
from {{ ref('regulars', 'int_meter_readings') }}
where usage < 0
having count(*) > 0
