# Rows of charts. Each has its table, its width out of 12, and Superset's own chart parameters.
title: Regulars
rows:
  - - {name: Customers, table: customer_360, width: 3, viz_type: big_number_total, metric: count(*)}
    - {name: Lifetime value, table: customer_360, width: 3, viz_type: big_number_total, metric: sum(lifetime_value)}
    - {name: Value at risk, table: customer_360, width: 3, viz_type: big_number_total, metric: sum(value_at_risk)}
    - {name: Revenue at risk, table: customer_360, width: 3, viz_type: big_number_total, metric: sum(revenue_at_risk)}
  - - name: Value at risk by RFM segment
      table: customer_360
      width: 6
      viz_type: echarts_timeseries_bar
      x_axis: rfm_segment
      metrics: [sum(value_at_risk)]
      orientation: horizontal
      show_legend: false
    - name: Lift by ventile
      table: prediction_lift
      width: 6
      viz_type: echarts_timeseries_line
      x_axis: ventile
      groupby: [task]
      metrics: [max(lift)]
  - - name: Best actions
      table: customer_360
      width: 4
      viz_type: table
      groupby: [next_best_action]
      metrics: [count(*), sum(value_at_risk)]
    - name: Model grades
      table: model_grades
      width: 8
      viz_type: table
      query_mode: raw
      all_columns: [grade, task, metric, model_value, baseline_value, served]
  - - name: Data report
      table: data_report
      width: 12
      viz_type: table
      query_mode: raw
      all_columns: [severity, input, check_name, row_count, detail, remedy]
