models:
  - name: customer_vip_scores
    description: One row per buyer, scored on their learning period. Empty where there is no scorecard.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_vip_scores_in_ranges
          arguments:
            ranges:
              vip_score: [0, 10]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: vip_score
        data_type: double
        description: Scorecard result, 0 to 10, from the learning period.
      - name: is_potential_vip
        data_type: boolean
        description: The score reaches the threshold, and they were not a VIP already.
      - name: is_early_vip
        data_type: boolean
        description: Reached the VIP amount within the learning period.
      - name: is_vip
        data_type: boolean
        description: Net spend over both periods reached the VIP amount; null until they have ended.
      - name: vip_stage
        data_type: string
        description: "`learning` (the score can still change), `open` (the time to act) or `decided`."
        data_tests:
          - regulars.one_of: {arguments: {values: [learning, open, decided]}}
      - name: learning_spend
        data_type: double
        description: Net spend in the learning period.

  - name: vip_range_scores
    description: One row per attribute on the scorecard and range of its values, fitted on the earlier cohorts.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [attribute, range_kind, range_label]}}
      - regulars.in_ranges:
          name: vip_range_scores_in_ranges
          arguments:
            ranges:
              vips: [0, null]
              other_customers: [0, null]
              share_of_vips: [0, 1]
              share_of_others: [0, 1]
              ratio: [0, null]
              score: [0, 10]
              weight: [0, 1]
    columns:
      - &attribute
        name: attribute
        data_type: string
        description: Spend, orders, active_days, trend, or a customer attribute.
      - name: range_label
        data_type: string
        description: The range in words.
      - name: range_kind
        data_type: string
        description: Number, category, pooled (rare categories) or blank.
      - name: lower_bound
        data_type: double
        description: Lowest number in the range; null for the first.
      - name: upper_bound
        data_type: double
        description: Lowest number above the range; null for the last.
      - name: vips
        data_type: bigint
        description: Later VIPs in the range.
      - name: other_customers
        data_type: bigint
        description: Others in the range.
      - name: share_of_vips
        data_type: double
        description: Smoothed share of later VIPs.
      - name: share_of_others
        data_type: double
        description: Smoothed share of the others.
      - name: ratio
        data_type: double
        description: Share of VIPs over share of the others.
      - name: score
        data_type: double
        description: The ratio, scaled so that the attribute's best range scores 10.
      - &weight
        name: weight
        data_type: double
        description: The attribute's weight in the total.

  - name: vip_attributes
    description: One row per attribute that was tried for the scorecard.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [attribute]}}
      - regulars.in_ranges:
          name: vip_attributes_in_ranges
          arguments:
            ranges:
              information_value: [0, null]
              chi_square: [0, null]
              weight: [0, 1]
    columns:
      - *attribute
      - name: information_value
        data_type: double
        description: How well its ranges separate later VIPs from the others.
      - name: chi_square
        data_type: double
        description: Evidence that they do so beyond chance.
      - name: status
        data_type: string
        description: Used, does not separate, no weight given, or possible leak.
      - *weight

  - name: vip_thresholds
    description: One row per score threshold, judged on the later cohorts. Early VIPs are not counted.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [threshold]}}
      - regulars.in_ranges:
          name: vip_thresholds_in_ranges
          arguments:
            ranges:
              threshold: [0, 10]
              accuracy: [0, 1]
              precision: [0, 1]
              recall: [0, 1]
              f1: [0, 1]
            nullable: [precision, recall, f1]
    columns:
      - name: threshold
        data_type: double
        description: Customers with at least this score are flagged.
      - name: true_positives
        data_type: bigint
        description: Flagged, and it happened.
      - name: false_positives
        data_type: bigint
        description: Flagged, and it did not happen.
      - name: false_negatives
        data_type: bigint
        description: Not flagged, and it happened.
      - name: true_negatives
        data_type: bigint
        description: Not flagged, and it did not happen.
      - name: accuracy
        data_type: double
        description: Share of cases called rightly.
      - name: precision
        data_type: double
        description: Share of the flagged to whom it happened; null if nobody is flagged.
      - name: recall
        data_type: double
        description: Share of those to whom it happened who were flagged.
      - name: f1
        data_type: double
        description: Harmonic mean of precision and recall.

  - name: vip_days_to_amount
    description: >-
      One row per day on which somebody first reached the VIP amount, as a Kaplan-Meier curve over all history.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [days_since_first_purchase]}}
      - regulars.in_ranges:
          name: vip_days_to_amount_in_ranges
          arguments:
            ranges:
              days_since_first_purchase: [0, null]
              customers_watched: [1, null]
              new_vips: [1, customers_watched]
              share_reached: [0, 1]
              share_of_eventual_vips: [0, 1]
    columns:
      - name: days_since_first_purchase
        data_type: int
        description: The day of the first purchase is 0.
      - name: customers_watched
        data_type: bigint
        description: Customers at least this old who had not reached it before.
      - name: new_vips
        data_type: bigint
        description: Those who reached it on this day.
      - name: share_reached
        data_type: double
        description: Estimated share of all customers who have reached it by this day.
      - name: share_of_eventual_vips
        data_type: double
        description: The same, as a share of the last reliable estimate.
      - name: is_reliable
        data_type: boolean
        description: At least a twentieth of all buyers are still watched.

  - name: vip_definition
    description: One row with what a VIP is, and the periods that the history suggests.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [learning_days]}}
      - regulars.in_ranges:
          name: vip_definition_in_ranges
          arguments:
            ranges:
              vip_amount: [0, null]
              learning_days: [1, null]
              prediction_days: [1, null]
              score_threshold: [0, 10]
            nullable: [vip_amount, score_threshold]
    columns:
      - name: vip_amount
        data_type: double
        description: Net spend that makes a VIP; null until somebody has finished both periods.
      - name: learning_days
        data_type: int
        description: Length of the learning period.
      - name: prediction_days
        data_type: int
        description: Length of the prediction period.
      - name: suggested_learning_days
        data_type: int
        description: Days by which a fifth of eventual VIPs have reached the amount; at least 7.
      - name: suggested_prediction_days
        data_type: int
        description: Further days by which four fifths have; at least 7.
      - name: test_cohorts_from
        data_type: date
        description: Customers who first bought on or after this day test the scorecard; earlier ones fit it.
      - name: score_threshold
        data_type: double
        description: Lowest score of a potential VIP.
