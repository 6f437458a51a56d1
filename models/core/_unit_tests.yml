unit_tests:
  - name: an_order_is_one_purchase_and_a_refund_counts_on_its_own_day
    model: customer_days
    given:
      - input: ref('regulars', 'int_order_lines')
        format: csv
        rows: |
          customer_id,order_id,unnumbered_order_on,ordered_on,amount,is_refund
          a,1,,2024-01-01,10,false
          a,1,,2024-01-02,5,false
          a,1,,2024-01-09,-10,true
          b,,2024-01-01,2024-01-01,0,false
          b,,2024-01-01,2024-01-01,7,false
          b,2,,2024-01-01,1,false
    expect:
      format: csv
      rows: |
        customer_id,active_on,purchases,revenue,refunded
        a,2024-01-01,1,10,0
        a,2024-01-02,0,5,0
        a,2024-01-09,0,-10,10
        b,2024-01-01,2,8,0
