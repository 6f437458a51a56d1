{{ regulars.select_raw('events') }}
