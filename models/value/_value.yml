models:
  - name: customer_value
    description: One row per buyer.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_value_in_ranges
          arguments:
            ranges:
              probability_alive: [0, 1]
              expected_purchases: [0, null]
              expected_revenue: [0, null]
              revenue_low: [0, expected_revenue]
              revenue_high: [expected_revenue, null]
              lifetime_value: [0, null]
              revenue_at_risk: [0, null]
              max_retention_spend: [0, null]
            nullable: [max_retention_spend]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: probability_alive
        data_type: double
        description: Chance that they have not left for good.
      - name: expected_purchases
        data_type: double
        description: Purchase days expected in the next regulars_value_days.
      - name: expected_revenue
        data_type: double
        description: Net revenue expected in those days.
      - name: revenue_low
        data_type: double
        description: Lower end of its 80% interval.
      - name: revenue_high
        data_type: double
        description: Upper end of its 80% interval.
      - name: lifetime_value
        data_type: double
        description: Discounted margin expected over regulars_lifetime_years; revenue where no cost is given.
      - name: past_value
        data_type: double
        description: Margin so far, net of refunds.
      - name: margin_rate
        data_type: double
        description: Expected margin as a share of sales; 1 where no cost is given.
      - name: max_retention_spend
        data_type: double
        description: Lifetime value at risk times the churn action's success rate; null until that rate is set.
      - name: revenue_at_risk
        data_type: double
        description: Net revenue in the next regulars_value_days if they carried on as usual, less expected_revenue.

  - name: value_parameters
    description: One row per probability model and parameter, as of today.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [model, parameter]}}
      - regulars.in_ranges:
          name: value_parameters_in_ranges
          arguments:
            ranges:
              value: [0, null]
    columns:
      - name: model
        data_type: string
        description: >-
          `bg_nbd` and `gamma_gamma` are the textbook models. In `mbg_nbd` one-time buyers can leave, and
          `gamma_gamma_all_purchases` counts first purchases too.
      - name: parameter
        data_type: string
        description: r, alpha, a or b; p, q or gamma.
      - name: value
        data_type: double
        description: Its fitted value.
      - name: unit
        data_type: string
        description: Weeks, money or none.
      - name: billing_months
        data_type: int
        description: The billing cycle of an sBG fit. The commonest cycle's model is `sbg`, and others' `sbg:<months>`.

  - name: base_value
    description: One row with the value of the whole base.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [buyers]}}
      - regulars.in_ranges:
          name: base_value_in_ranges
          arguments:
            ranges:
              buyers: [1, null]
              buyers_alive: [0, buyers]
              expected_revenue: [0, null]
              lifetime_value: [0, null]
              new_customer_value: [0, null]
    columns:
      - name: buyers
        data_type: bigint
        description: Customers who have bought.
      - name: buyers_alive
        data_type: double
        description: How many are expected not to have left.
      - name: past_value
        data_type: double
        description: Margin so far, net of refunds.
      - name: expected_revenue
        data_type: double
        description: Net revenue expected in those days.
      - name: lifetime_value
        data_type: double
        description: Discounted margin expected over regulars_lifetime_years; revenue where no cost is given.
      - name: new_customer_value
        data_type: double
        description: Margin expected from a new customer, first purchase included and later ones discounted.
      - name: future_customer_value
        data_type: double
        description: Discounted margin expected over regulars_lifetime_years from customers who have not bought yet.
      - name: business_value
        data_type: double
        description: The sum of lifetime_value and future_customer_value.

  - name: value_by_group
    description: One row per monthly cohort, per acquisition channel, and for all buyers.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [group_name, group_value]}}
      - regulars.in_ranges:
          name: value_by_group_in_ranges
          arguments:
            ranges:
              buyers: [1, null]
              expected_revenue: [0, null]
              lifetime_value: [0, null]
    columns:
      - name: group_name
        data_type: string
        description: All, cohort or channel.
        data_tests:
          - regulars.one_of: {arguments: {values: [all, cohort, channel]}}
      - name: group_value
        data_type: string
        description: The month of the first purchase, or the channel.
      - name: buyers
        data_type: bigint
        description: Customers who have bought.
      - name: buyers_alive
        data_type: double
        description: How many are expected not to have left.
      - name: past_value
        data_type: double
        description: Margin so far, net of refunds.
      - name: expected_revenue
        data_type: double
        description: Net revenue expected in those days.
      - name: lifetime_value
        data_type: double
        description: Discounted margin expected over regulars_lifetime_years; revenue where no cost is given.
      - name: total_value_per_buyer
        data_type: double
        description: Past plus lifetime value, per buyer.

  - name: base_value_trend
    description: One row per past day, valued by the model as fitted on that day, and one for the as-of date, as in base_value.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [valued_on]}}
      - regulars.in_ranges:
          name: base_value_trend_in_ranges
          arguments:
            ranges:
              buyers: [1, null]
              buyers_alive: [0, null]
              lifetime_value: [0, null]
    columns:
      - name: valued_on
        data_type: date
        description: The day.
      - name: buyers
        data_type: bigint
        description: Customers who have bought.
      - name: buyers_alive
        data_type: double
        description: How many are expected not to have left.
      - name: lifetime_value
        data_type: double
        description: Discounted margin expected over regulars_lifetime_years; revenue where no cost is given.

  - name: channel_returns
    description: One row per channel in regulars_marketing_spend.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [acquisition_channel]}}
      - regulars.in_ranges:
          name: channel_returns_in_ranges
          arguments:
            ranges:
              customers_won: [0, null]
              payback_days: [0, null]
            nullable: [payback_days]
    columns:
      - name: acquisition_channel
        data_type: string
        description: How the customer was won.
      - name: spend
        data_type: double
        description: Money spent up to the as-of date.
      - name: customers_won
        data_type: bigint
        description: The channel's customers whose first purchase fell in the period of that spend.
      - name: acquisition_cost
        data_type: double
        description: Spend per customer won.
      - name: value_per_customer
        data_type: double
        description: Their mean past plus lifetime value.
      - name: value_to_cost
        data_type: double
        description: Value per customer over acquisition cost.
      - name: payback_days
        data_type: int
        description: >-
          Days from the first purchase until their observed margin covered the cost; null if it has not yet.

  - name: value_heat_map
    description: One row per frequency and recency, for an irregular buyer who is as old as the oldest.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [repeat_days, days_since_last_purchase]}}
      - regulars.in_ranges:
          name: value_heat_map_in_ranges
          arguments:
            ranges:
              repeat_days: [0, null]
              days_since_last_purchase: [0, null]
              expected_purchases: [0, null]
              probability_alive: [0, 1]
    columns:
      - name: repeat_days
        data_type: int
        description: Purchase days after the first.
      - name: days_since_last_purchase
        data_type: int
        description: Days from the last to the as-of date.
      - name: expected_purchases
        data_type: double
        description: Purchase days expected in the next regulars_value_days.
      - name: probability_alive
        data_type: double
        description: Chance that they have not left for good.

  - name: value_distributions
    description: One row per percentile of the fitted purchase rate and drop-out chance.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [quantity, share_of_customers]}}
      - regulars.in_ranges:
          name: value_distributions_in_ranges
          arguments:
            ranges:
              share_of_customers: [0, 1]
              value: [0, null]
    columns:
      - name: quantity
        data_type: string
        description: Purchases per year while alive, or the chance of leaving after a purchase.
      - name: share_of_customers
        data_type: double
        description: This share of customers lies at or below the value.
      - name: value
        data_type: double
        description: The percentile.

  - name: value_methods
    description: One row per forecasting method, on the backtest's window.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [method]}}
      - regulars.in_ranges:
          name: value_methods_in_ranges
          arguments:
            ranges:
              weight: [0, 1]
              rmse: [0, null]
    columns:
      - name: method
        data_type: string
        description: The method.
      - name: weight
        data_type: double
        description: Its share of the blend.
      - name: rmse
        data_type: double
        description: Root mean squared error of revenue per customer.
      - name: error_of_total
        data_type: double
        description: Predicted over actual revenue, less 1.

  - name: value_accuracy
    description: Predicted against actual in the backtest, per customer, by past frequency and by decile.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [split, bucket]}}
      - regulars.in_ranges:
          name: value_accuracy_in_ranges
          arguments:
            ranges:
              bucket: [0, 10]
              customers: [1, null]
              predicted_purchases: [0, null]
              actual_purchases: [0, null]
              predicted_revenue: [0, null]
              interval_coverage: [0, 1]
    columns:
      - name: split
        data_type: string
        description: Frequency or decile.
        data_tests:
          - regulars.one_of: {arguments: {values: [frequency, decile]}}
      - name: bucket
        data_type: int
        description: >-
          Repeat purchase days, with 7 for seven or more; or the decile of predicted revenue, 1 being the highest.
      - name: customers
        data_type: bigint
        description: Customers in the bucket.
      - name: predicted_purchases
        data_type: double
        description: Predicted purchase days.
      - name: actual_purchases
        data_type: double
        description: Actual purchase days.
      - name: predicted_revenue
        data_type: double
        description: Predicted net revenue.
      - name: actual_revenue
        data_type: double
        description: Actual net revenue.
      - name: interval_coverage
        data_type: double
        description: Share whose revenue fell inside their interval. The intervals' width was chosen on this window.

  - name: value_accuracy_by_week
    description: Predicted against actual purchase days of all backtested customers, per whole week.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [week]}}
      - regulars.in_ranges:
          name: value_accuracy_by_week_in_ranges
          arguments:
            ranges:
              week: [1, null]
              actual_purchases: [0, null]
    columns:
      - name: week
        data_type: int
        description: Weeks since the backtest's cut-off.
      - name: starts_on
        data_type: date
        description: The week's first day.
      - name: predicted_purchases
        data_type: double
        description: Predicted purchase days.
      - name: actual_purchases
        data_type: bigint
        description: Actual purchase days.
