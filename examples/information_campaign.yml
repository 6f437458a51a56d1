# A campaign with a control group, from Kim Larsen's R package Information (GPL-3).
regulars_campaign_contacts:
  from: ../shared/data/information_campaign/*.parquet
  columns:
    campaign_id: "'offer'"
    customer_id: row_number() over ()
    variant: case when TREATMENT = 1 then 'offer' else 'control' end
    is_control: TREATMENT = 0
    converted: PURCHASE
