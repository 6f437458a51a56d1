models:
  - name: cohort_retention
    description: >-
      One row per grain, cohort and period up to the as-of date, zeros included. A cohort is everyone whose first
      purchase fell in one day, week (from Monday) or month.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [grain, cohort_start, periods_since_start]}}
      - regulars.in_ranges:
          name: cohort_retention_in_ranges
          arguments:
            ranges:
              periods_since_start: [0, null]
              cohort_size: [1, null]
              active_customers: [0, cohort_size]
              retention_rate: [0, 1]
              purchases: [0, null]
    columns:
      - name: grain
        data_type: string
        description: Day, week or month.
        data_tests:
          - regulars.one_of: {arguments: {values: [day, week, month]}}
      - &cohort_start
        name: cohort_start
        data_type: date
        description: First day of the period of the first purchase.
      - &periods_since_start
        name: periods_since_start
        data_type: int
        description: Calendar periods since then.
      - &period_start
        name: period_start
        data_type: date
        description: First day of this period.
      - &is_complete
        name: is_complete
        data_type: boolean
        description: The period had ended by the as-of date. If not, its figures will still grow.
      - &cohort_size
        name: cohort_size
        data_type: bigint
        description: Customers in the cohort.
      - &active_customers
        name: active_customers
        data_type: bigint
        description: Those who made a purchase in this period.
      - &retention_rate
        name: retention_rate
        data_type: double
        description: Active customers over cohort size.
      - &purchases
        name: purchases
        data_type: bigint
        description: Purchases in this period.
      - &revenue
        name: revenue
        data_type: double
        description: Revenue in this period, net of its refunds.
      - &cumulative_revenue_per_customer
        name: cumulative_revenue_per_customer
        data_type: double
        description: Net revenue up to and including this period, over cohort size.

  - name: cohort_retention_by_channel
    description: As cohort_retention, with one row per acquisition channel too.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [grain, acquisition_channel, cohort_start, periods_since_start]}}
      - regulars.in_ranges:
          name: cohort_retention_by_channel_in_ranges
          arguments:
            ranges:
              periods_since_start: [0, null]
              cohort_size: [1, null]
              active_customers: [0, cohort_size]
              retention_rate: [0, 1]
    columns:
      - name: grain
        data_type: string
        description: Day, week or month.
      - name: acquisition_channel
        data_type: string
        description: The channel; `unknown` where there is none, and `other` for pooled small ones.
      - *cohort_start
      - *periods_since_start
      - *period_start
      - *is_complete
      - *cohort_size
      - *active_customers
      - *retention_rate
      - *purchases
      - *revenue
      - *cumulative_revenue_per_customer
