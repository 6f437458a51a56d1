{{ regulars.select_raw('labels') }}
