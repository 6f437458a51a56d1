# Bank Marketing (Moro, Cortez and Rita, 2014; UCI). It has no id, so rows are numbered.
regulars_customers:
  from: ../shared/data/bank_marketing/bank_additional_full.parquet
  columns:
    customer_id: row_number() over ()
    "y": null  # the outcome is not an attribute
regulars_labels:
  from: ../shared/data/bank_marketing/bank_additional_full.parquet
  columns:
    task: "'term_deposit'"
    customer_id: row_number() over ()
    outcome: "y"
