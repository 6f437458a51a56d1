{{ regulars.configure_model() }}

select
    week,
    last_snapshot_on + (7 * week - 6) as starts_on,
    predicted_purchases,
    actual_purchases
from ({{ regulars.select_report_items('int_value_fits', 'weeks', ['last_snapshot_on']) }}) as weeks
