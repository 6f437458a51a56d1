{{ regulars.configure_model() }}

{{ regulars.select_report_items('int_subscription_fits', 'metrics') }}
