{{ regulars.select_raw('meter_readings') }}
