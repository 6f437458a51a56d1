unit_tests:
  - name: inactive_periods_are_zero_and_the_current_period_is_incomplete
    model: int_cohort_spine
    overrides:
      vars: {regulars_cohort_periods: 100}
    given:
      - input: ref('regulars', 'settings')
        rows:
          - {as_of: "2024-02-28"}
      - input: ref('regulars', 'int_cohort_activity')
        # Month 1487 is December 2023.
        format: csv
        rows: |
          grain,acquisition_channel,cohort_number,period_number,active_customers,purchases,revenue
          month,web,1487,1487,4,5,100
          month,web,1487,1489,1,1,20
    expect:
      format: csv
      rows: |
        periods_since_start,period_start,is_complete,cohort_size,active_customers,cumulative_revenue
        0,2023-12-01,true,4,4,100
        1,2024-01-01,true,4,0,100
        2,2024-02-01,false,4,1,120
