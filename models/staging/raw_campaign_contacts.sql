{{ regulars.select_raw('campaign_contacts') }}
