# Google's GA4 sample, flattened to one row per event.
regulars_events:
  from: ../shared/data/ga4_events/events.parquet
  columns:
    customer_id: user_pseudo_id
    occurred_at: event_timestamp
    session_id: ga_session_id
    product_id: first_item_id
