unit_tests:
  - name: customers_below_the_amount_are_censored_at_their_tenure
    model: vip_days_to_amount
    given:
      - input: ref('regulars', 'int_vip_amount')
        rows:
          - {vip_amount: 100}
      - input: ref('regulars', 'int_buyers')
        format: csv
        rows: |
          customer_id,first_purchase_on,tenure_days,revenue,refunded
          day_0,2024-01-01,60,100,0
          day_30,2024-01-01,60,120,0
          never,2024-01-01,60,10,0
          censored,2024-02-25,5,10,0
      - input: ref('regulars', 'customer_days')
        format: csv
        rows: |
          customer_id,active_on,revenue
          day_0,2024-01-01,100
          day_30,2024-01-01,60
          day_30,2024-01-31,60
          never,2024-01-01,10
          censored,2024-02-25,10
    expect:
      format: csv
      rows: |
        days_since_first_purchase,customers_watched,new_vips,share_reached
        0,4,1,0.25
        30,2,1,0.625
