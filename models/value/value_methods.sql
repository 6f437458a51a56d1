{{ regulars.configure_model() }}

{{ regulars.select_items('int_value_backtest', 'methods') }}
