# Kevin Hillstrom's e-mail experiment (MineThatData, 2008). It has no id, so rows are numbered.
regulars_campaign_contacts:
  from: ../shared/data/hillstrom/hillstrom.parquet
  columns:
    campaign_id: "'email'"
    customer_id: row_number() over ()
    variant: segment
    is_control: segment = 'No E-Mail'
    converted: visit
    revenue: spend
    conversion: null  # an outcome, not an attribute
