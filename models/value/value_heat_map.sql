{{ regulars.configure_model() }}

{{ regulars.select_report_items('int_value_fits', 'heat_map') }}
