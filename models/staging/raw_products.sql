{{ regulars.select_raw('products') }}
