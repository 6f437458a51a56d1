# IBM's fictional telco (Apache-2.0): one file gives both the attributes and the labels.
regulars_customers:
  from: ../shared/data/telco_churn/telco_churn.parquet
  columns:
    Churn: null  # the outcome is not an attribute
regulars_labels:
  from: ../shared/data/telco_churn/telco_churn.parquet
  columns:
    task: "'cancellation'"
    outcome: Churn
