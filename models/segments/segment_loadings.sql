{{ regulars.configure_model() }}

{{ regulars.select_report_items('int_segment_fits', 'loadings') }}
