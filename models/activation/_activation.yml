models:
  - name: customer_360
    description: One row per known customer, with the headline of every enabled module.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_360_in_ranges
          arguments:
            ranges:
              churn_probability: [0, 1]
              churn_ventile: [1, 20]
            nullable: [churn_probability, churn_ventile]
    columns:
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - name: account_id
        data_type: string
        description: The account, as text.
      - name: acquisition_channel
        data_type: string
        description: How the customer was won.
      - name: is_contactable
        data_type: boolean
        description: May be contacted. Where the input records consent at all, a blank counts as no.
      - name: first_purchase_on
        data_type: date
        description: Day of the first purchase.
      - name: last_purchase_on
        data_type: date
        description: Day of the last purchase.
      - name: recency_days
        data_type: int
        description: Days from the last purchase to the as-of date.
      - name: frequency
        data_type: bigint
        description: Number of purchases.
      - name: monetary
        data_type: double
        description: Revenue net of refunds; it can be negative.
      - name: recency_score
        data_type: int
        description: 1 to 5; 5 is the most recent.
      - name: frequency_score
        data_type: int
        description: 1 to 5; 5 is the most frequent.
      - name: monetary_score
        data_type: int
        description: 1 to 5; 5 is the highest spend.
      - name: rfm_segment
        data_type: string
        description: Name from the rfm_segments seed.
      - name: lifecycle_stage
        data_type: string
        description: New, active, lapsing, lapsed or won back, by their own rhythm.
      - name: probability_alive
        data_type: double
        description: Chance that they have not left for good.
      - name: expected_purchases
        data_type: double
        description: Purchase days expected in the next regulars_value_days.
      - name: expected_revenue
        data_type: double
        description: Net revenue expected in those days.
      - name: lifetime_value
        data_type: double
        description: Discounted future margin, or revenue where no cost is given.
      - name: revenue_at_risk
        data_type: double
        description: From customer_value.
      - name: next_order_on
        data_type: date
        description: Expected day of their next order, if they order again.
      - name: vip_score
        data_type: double
        description: Scorecard result, 0 to 10, from the learning period.
      - name: is_potential_vip
        data_type: boolean
        description: The score reaches the threshold, and they were not a VIP already.
      - name: is_early_vip
        data_type: boolean
        description: Reached the VIP amount within the learning period.
      - name: favourite_product_id
        data_type: string
        description: The product in most of their purchases.
      - name: recommended_product_id
        data_type: string
        description: The top of their discover list.
      - name: persona_id
        data_type: int
        description: Their persona in segment_profiles.
      - name: persona
        data_type: string
        description: Its name.
      - name: density_segment
        data_type: string
        description: Name of the primary density segment.
      - name: load_shape
        data_type: string
        description: Name of the load-shape segment.
      - name: subscribed_months
        data_type: int
        description: Completed months of the active subscription.
      - name: stays_12_months
        data_type: double
        description: Chance of staying subscribed for twelve more months.
      - name: propensity_tier
        data_type: string
        description: Hot, warm or cold, by rule.
      - name: sentiment
        data_type: double
        description: Mean sentiment of their reviews.
      - name: residual_value
        data_type: double
        description: Discounted value of their active subscriptions.
      - name: value_at_risk
        data_type: double
        description: Lifetime value as usual less that now expected, plus residual value times the probability of cancelling.
      - name: next_best_action
        data_type: string
        description: From next_best_actions.
      - name: expected_gain
        data_type: double
        description: Of that action; null unless its cost and effect are known.
      - name: churn_probability
        data_type: double
        description: Chance of no purchase in the coming window.
      - name: churn_ventile
        data_type: int
        description: 1 to 20; 1 is the likeliest to churn.
      - name: is_churn_flagged
        data_type: boolean
        description: Acting on their churn risk pays.
      - name: churn_reason
        data_type: string
        description: The main reason for their churn score.
      - name: subscription_churn_probability
        data_type: double
        description: Chance of cancelling within regulars_churn_days.
      - name: purchase_propensity
        data_type: double
        description: Chance of a purchase event soon.
      - name: vip_probability
        data_type: double
        description: Chance of becoming a VIP, while that is open.
      - name: flagged_tasks
        data_type: string
        description: >-
          Every task that flags them. Sensitive tasks are left out unless regulars_show_sensitive_tasks is set.

  - name: data_report
    description: One row per finding about the inputs. Read it after every build.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [input, check_name, detail]}}
      - regulars.in_ranges:
          name: data_report_in_ranges
          arguments:
            ranges:
              row_count: [0, null]
            nullable: [row_count]
    columns:
      - name: input
        data_type: string
        description: The input concerned, without the `regulars_` prefix.
      - name: check_name
        data_type: string
        description: What was found.
      - name: severity
        data_type: string
        description: Info or warning. Errors stop the build instead.
        data_tests:
          - regulars.one_of: {arguments: {values: [info, warning]}}
      - name: row_count
        data_type: bigint
        description: Rows or customers concerned.
      - name: revenue
        data_type: double
        description: Sum of `amount` over those order lines.
      - name: detail
        data_type: string
        description: The finding in words.
      - name: remedy
        data_type: string
        description: What to do about it.
      - name: is_part_of_total
        data_type: boolean
        description: The rows so marked add up, in row_count and revenue, to the input's `rows_read`.

  - name: audience_members
    description: Contactable customers outside the hold-out, by audience. Each is also published as CSV.
    data_tests:
      - regulars.unique_key: {name: audience_members_key, arguments: {columns: [audience, customer_id]}}
      - regulars.in_ranges:
          name: audience_members_in_ranges
    columns:
      - name: audience
        data_type: string
        description: An action, a flagged task, an RFM segment or a segment.
      - *customer_id
      - name: score
        data_type: double
        description: The expected gain of an action, or the probability of a task.
      - name: product_id
        data_type: string
        description: The product to offer with an action.
      - name: reason
        data_type: string
        description: Why the action was chosen.

  - name: segment_outlook
    description: Value, churn risk and top products of each segment's primary members.
    data_tests:
      - regulars.unique_key: {name: segment_outlook_key, arguments: {columns: [method, segment_id]}}
      - regulars.in_ranges:
          name: segment_outlook_in_ranges
          arguments:
            ranges:
              customers: [1, null]
              customer_value: [0, null]
              churn_risk: [0, 1]
              value_at_risk: [0, null]
            nullable: [customer_value, churn_risk]
    columns:
      - name: method
        data_type: string
        description: "How the segments were found: `persona`, `density` or `load_shape`."
      - name: segment_id
        data_type: int
        description: The segment, numbered within its method.
      - name: segment_name
        data_type: string
        description: What most sets the segment apart.
      - name: customers
        data_type: bigint
        description: Primary members.
      - name: customer_value
        data_type: double
        description: Their lifetime and residual subscription value.
      - name: churn_risk
        data_type: double
        description: Their mean.
      - name: value_at_risk
        data_type: double
        description: The sum of customer_360's value_at_risk.
      - name: top_products
        data_type: string
        description: Three products that they buy more than others do.
