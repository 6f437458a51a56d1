{{ regulars.select_raw('marketing_spend') }}
