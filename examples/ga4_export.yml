# Google's GA4 sample in the nested schema of the BigQuery export, which needs no mapping.
regulars_events: ../shared/data/ga4_export_nested/events.parquet
