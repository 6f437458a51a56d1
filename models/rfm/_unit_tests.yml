unit_tests:
  - name: cut_points_do_not_split_ties
    model: rfm_cut_points
    overrides:
      vars: {regulars_rfm_cut_points: {}}
    given:
      - input: ref('regulars', 'int_buyers')
        format: csv
        rows: |
          recency_days,purchases,revenue
          90,1,10
          90,1,20
          90,1,30
          90,1,40
          2,3,50
    expect:
      format: csv
      rows: |
        measure,score,cut_point
        recency,2,90
        recency,3,90
        recency,4,2
        recency,5,2
        frequency,2,3
        frequency,3,3
        frequency,4,3
        frequency,5,3
        monetary,2,20
        monetary,3,30
        monetary,4,40
        monetary,5,50
