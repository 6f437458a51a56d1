{{ regulars.select_raw('order_lines') }}
