unit_tests:
  - name: churn_is_false_only_for_a_purchase_in_the_outcome_window
    model: int_churn_examples
    given:
      - input: ref('regulars', 'int_binary_tasks')
        rows:
          - {task: churn, kind: churn, subject_level: customer, lead_days: 5, outcome_days: 15}
      - input: ref('regulars', 'task_snapshots')
        format: csv
        rows: |
          task,customer_id,cutoff_date,is_matured
          churn,in_lead_time,2024-01-01,true
          churn,first_day,2024-01-01,true
          churn,last_day,2024-01-01,true
          churn,after_window,2024-01-01,true
          churn,refund_only,2024-01-01,true
          churn,open,2024-03-01,false
      - input: ref('regulars', 'int_subject_days')
        format: csv
        rows: |
          subject_level,subject_id,active_on,purchases
          customer,in_lead_time,2024-01-06,1
          customer,first_day,2024-01-07,1
          customer,last_day,2024-01-16,1
          customer,after_window,2024-01-17,1
          customer,refund_only,2024-01-10,0
    expect:
      format: csv
      rows: |
        customer_id,outcome
        in_lead_time,true
        first_day,false
        last_day,false
        after_window,true
        refund_only,true
        open,
