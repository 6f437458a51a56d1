unit_tests:
  - name: lifecycle_stage_depends_on_recency_relative_to_the_usual_gap
    model: int_subject_lifecycle
    given:
      - input: ref('regulars', 'settings')
        rows:
          - {as_of: "2024-12-31"}
      - input: ref('regulars', 'int_subject_days')
        # The median repeat buyer's gap is 10 days.
        format: csv
        rows: |
          subject_level,subject_id,active_on,purchases,gap_days
          customer,long_gap,2024-08-03,1,
          customer,long_gap,2024-10-02,1,60
          customer,long_gap,2024-12-01,1,60
          customer,short_gap,2024-11-21,1,
          customer,short_gap,2024-12-01,1,10
          customer,lapsed_gap_10,2024-01-01,1,
          customer,lapsed_gap_10,2024-01-11,1,10
          customer,lapsed_gap_5,2024-01-01,1,
          customer,lapsed_gap_5,2024-01-06,1,5
          customer,returned,2024-01-01,1,
          customer,returned,2024-01-11,1,10
          customer,returned,2024-12-26,1,350
          customer,first_order,2024-12-29,1,
    expect:
      format: csv
      rows: |
        subject_id,lifecycle_stage
        long_gap,active
        short_gap,lapsing
        lapsed_gap_10,lapsed
        lapsed_gap_5,lapsed
        returned,won back
        first_order,new
