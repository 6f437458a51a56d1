{{ regulars.select_raw('subscriptions') }}
