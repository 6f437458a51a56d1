anchors:
  - &semantic_layer
    enabled: "{{ (project_name == 'regulars' or var('regulars_semantic_layer') is true) | as_bool }}"
  - &simple_metric {type: simple, config: *semantic_layer}

models:
  - name: regulars_days
    description: One row per day from 1950 to 2099.
    time_spine: {standard_granularity_column: date_day}
    columns:
      - {name: date_day, granularity: day}

semantic_models:
  - name: regulars_customers
    description: Customers as they stand today. Time is the day of the first purchase, so a period is a cohort.
    model: ref('regulars', 'customer_360')
    config: *semantic_layer
    defaults: {agg_time_dimension: first_purchase_on}
    entities:
      - {name: regulars_customer, type: primary, expr: customer_id}
    dimensions:
      - {name: first_purchase_on, type: time, type_params: {time_granularity: day}}
      - {name: acquisition_channel, type: categorical}
      - {name: rfm_segment, type: categorical}
      - {name: persona, type: categorical}
      - {name: lifecycle_stage, type: categorical}
      - {name: next_best_action, type: categorical}
    measures:
      - {name: regulars_customers, agg: count, expr: customer_id}
      - {name: regulars_revenue, agg: sum, expr: monetary}
      - {name: regulars_expected_revenue, agg: sum, expr: expected_revenue}
      - {name: regulars_lifetime_value, agg: sum, expr: lifetime_value}
      - {name: regulars_subscription_value, agg: sum, expr: residual_value}
      - {name: regulars_value_at_risk, agg: sum, expr: value_at_risk}
      - {name: regulars_churn_risk, agg: average, expr: churn_probability}
      - {name: regulars_expected_gain, agg: sum, expr: expected_gain}

metrics:
  - name: regulars_customers
    label: Customers (Regulars)
    type_params: {measure: regulars_customers}
    <<: *simple_metric
  - name: regulars_revenue
    label: Net revenue so far (Regulars)
    type_params: {measure: regulars_revenue}
    <<: *simple_metric
  - name: regulars_expected_revenue
    label: Expected revenue (Regulars)
    type_params: {measure: regulars_expected_revenue}
    <<: *simple_metric
  - name: regulars_lifetime_value
    label: Lifetime value (Regulars)
    type_params: {measure: regulars_lifetime_value}
    <<: *simple_metric
  - name: regulars_subscription_value
    label: Residual subscription value (Regulars)
    type_params: {measure: regulars_subscription_value}
    <<: *simple_metric
  - name: regulars_value_at_risk
    label: Value at risk (Regulars)
    type_params: {measure: regulars_value_at_risk}
    <<: *simple_metric
  - name: regulars_churn_risk
    label: Mean churn probability (Regulars)
    type_params: {measure: regulars_churn_risk}
    <<: *simple_metric
  - name: regulars_expected_gain
    label: Expected gain from actions (Regulars)
    type_params: {measure: regulars_expected_gain}
    <<: *simple_metric
