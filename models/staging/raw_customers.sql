{{ regulars.select_raw('customers') }}
