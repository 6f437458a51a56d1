models:
  - name: customer_next_order
    description: One row per buyer who has not lapsed, once anybody has bought twice.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: expected_on
        data_type: date
        description: The last order's day plus the median gap to the next, if there is one. It can lie in the past.
      - name: is_overdue
        data_type: boolean
        description: The expected day is before the as-of date.

  - name: revenue_forecast
    description: One row per source and calendar month, or part of one, in the regulars_value_days after the as-of date.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [source, period_start]}}
      - regulars.in_ranges:
          name: revenue_forecast_in_ranges
          arguments: &revenue_ranges
            ranges:
              revenue_low: [0, expected_revenue]
              revenue_high: [expected_revenue, null]
    columns:
      - &source
        name: source
        data_type: string
        description: "`existing` buyers, `new` ones who have not bought yet, or their `total`."
      - &period_start
        name: period_start
        data_type: date
        description: The period's first day.
      - &period_end
        name: period_end
        data_type: date
        description: The period's last day, inclusive.
      - &expected_revenue
        name: expected_revenue
        data_type: double
        description: Net revenue expected from identified customers, in the currency of the order lines.
      - &revenue_low
        name: revenue_low
        data_type: double
        description: Lower end of its 80% interval.
      - &revenue_high
        name: revenue_high
        data_type: double
        description: Upper end of its 80% interval.

  - name: revenue_forecast_by_group
    description: The `existing` rows of revenue_forecast, split by RFM segment, by cohort and by acquisition channel.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [group_name, group_value, period_start]}}
    columns:
      - name: group_name
        data_type: string
        description: Segment, cohort or channel.
      - name: group_value
        data_type: string
        description: The RFM segment, the month of the first purchase, or the channel.
      - *period_start
      - *period_end
      - *expected_revenue

  - name: revenue_forecast_accuracy
    description: One row per past cutoff, source and month that has ended, with the forecast and the outcome.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [forecast_on, source, period_start]}}
      - regulars.in_ranges: {name: revenue_forecast_accuracy_in_ranges, arguments: *revenue_ranges}
    columns:
      - name: forecast_on
        data_type: date
        description: The cutoff. The forecast read no later data.
      - *source
      - *period_start
      - *period_end
      - *expected_revenue
      - *revenue_low
      - *revenue_high
      - name: actual_revenue
        data_type: double
        description: Actual net revenue, without dominant accounts. For a large shop it is estimated from a sample.
      - name: rule_revenue
        data_type: double
        description: The simple rule's forecast of the total; null for the other sources.
