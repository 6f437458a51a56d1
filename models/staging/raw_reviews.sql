{{ regulars.select_raw('reviews') }}
