{{ regulars.configure_model() }}

select
    column_name,
    label,
    min(reason) as reason
from ({{ regulars.select_report_items('int_uplift_fits', 'leaks') }}) as leaks
group by column_name, label
