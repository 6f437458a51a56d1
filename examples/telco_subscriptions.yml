# IBM's fictional telco (Apache-2.0) as subscriptions. It has no dates, so every tenure is made to end on one day.
regulars_as_of: 2020-01-01
regulars_subscriptions:
  from: ../shared/data/telco_churn/telco_churn.parquet
  columns:
    started_at: date '2020-01-01' - to_months(cast(tenure as int))
    ended_at: case when Churn = 'Yes' then date '2020-01-01' end
    amount: MonthlyCharges
