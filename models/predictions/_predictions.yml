models:
  - name: predictions
    description: One row per task and scored customer. unscored_customers has everybody else.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, customer_id]}}
      - regulars.in_ranges:
          name: predictions_in_ranges
          arguments:
            ranges:
              probability: [0, 1]
              ventile: [1, 20]
    columns:
      - &task
        name: task
        data_type: string
        description: The prediction task.
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - &probability
        name: probability
        data_type: double
        description: Chance of the outcome.
      - &ventile
        name: ventile
        data_type: int
        description: 1 to 20; 1 is the likeliest twentieth. Equal scores share one.
      - &is_flagged
        name: is_flagged
        data_type: boolean
        description: The probability reaches the cheapest threshold, so acting pays.
      - &model_version
        name: model_version
        data_type: string
        description: The fitted version, as in model_registry.
      - &served
        name: served
        data_type: string
        description: "`model`, or `rule` where the model lost to it."
      - &is_sensitive
        name: is_sensitive
        data_type: boolean
        description: "The task is sensitive: keep these rows away from dashboards and exports."

  - name: account_predictions
    description: One row per task and scored account.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, account_id]}}
      - regulars.in_ranges:
          name: account_predictions_in_ranges
          arguments:
            ranges:
              probability: [0, 1]
              ventile: [1, 20]
    columns:
      - *task
      - &account_id
        name: account_id
        data_type: string
        description: The account, as text.
      - *probability
      - *ventile
      - *is_flagged
      - *model_version
      - *served
      - *is_sensitive

  - name: prediction_reasons
    description: Up to three rows per prediction, in the customer's own values. A served rule gives one.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, customer_id, rank]}}
      - regulars.in_ranges:
          name: prediction_reasons_in_ranges
          arguments:
            ranges:
              rank: [1, 3]
    columns:
      - *task
      - *customer_id
      - &rank
        name: rank
        data_type: int
        description: 1 does most to set this score apart from the usual one.
      - &reason
        name: reason
        data_type: string
        description: The reason in plain words, as of the day that the task looks from.
      - name: direction
        data_type: string
        description: Whether it raises or lowers the probability.
        data_tests:
          - regulars.one_of: {arguments: {values: [raises, lowers]}}
      - *is_sensitive

  - name: account_prediction_reasons
    description: As prediction_reasons, for accounts.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, account_id, rank]}}
      - regulars.in_ranges:
          name: account_prediction_reasons_in_ranges
          arguments:
            ranges:
              rank: [1, 3]
    columns:
      - *task
      - *account_id
      - *rank
      - *reason
      - name: direction
        data_type: string
        description: Whether it raises or lowers the probability.
      - *is_sensitive

  - name: unscored_customers
    description: One row per task and known customer who has no score for it.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, customer_id]}}
    columns:
      - *task
      - *customer_id
      - name: reason
        data_type: string
        description: Why there is no score.
      - *is_sensitive

  - name: customer_lifecycle
    description: One row per buyer, placed by their own rhythm.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_lifecycle_in_ranges
          arguments:
            ranges:
              recency_days: [0, null]
              usual_gap_days: [1, null]
    columns:
      - *customer_id
      - &lifecycle_stage
        name: lifecycle_stage
        data_type: string
        description: New, active, lapsing, lapsed or won back, by their own rhythm.
      - &recency_days
        name: recency_days
        data_type: int
        description: Days from the last purchase to the as-of date.
      - &usual_gap_days
        name: usual_gap_days
        data_type: double
        description: Mean days between purchase days, with the median repeat buyer's gap counted as one more.

  - name: account_lifecycle
    description: As customer_lifecycle, for accounts.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [account_id]}}
      - regulars.in_ranges:
          name: account_lifecycle_in_ranges
          arguments:
            ranges:
              recency_days: [0, null]
              usual_gap_days: [1, null]
    columns:
      - *account_id
      - *lifecycle_stage
      - *recency_days
      - *usual_gap_days

  - name: life_events
    description: One row per life event and scored customer.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, customer_id]}}
      - regulars.in_ranges:
          name: life_events_in_ranges
          arguments:
            ranges:
              probability: [0, 1]
    columns:
      - *task
      - *customer_id
      - *probability
      - name: expected_on
        data_type: date
        description: Estimated day of the first marker purchase, if it comes.
      - name: signal_product_id
        data_type: string
        description: The strongest signal that the customer has bought.
      - *is_sensitive

  - name: product_signals
    description: >-
      One row per upsell or life-event task and product whose buyers more often went on to the first purchase.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, product_id]}}
      - regulars.in_ranges:
          name: product_signals_in_ranges
          arguments:
            ranges:
              rank: [1, null]
              buyers: [later_buyers, null]
              later_buyers: [5, null]
              lift: [1, null]
              lift_low: [1, null]
              median_days_ahead: [0, null]
    columns:
      - *task
      - name: rank
        data_type: int
        description: 1 has the highest lift_low.
      - name: product_id
        data_type: string
        description: The product, as text.
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
      - name: buyers
        data_type: bigint
        description: Customers who had bought it at a past snapshot.
      - name: later_buyers
        data_type: bigint
        description: Those who then made the first purchase.
      - name: lift
        data_type: double
        description: Their rate over everybody's.
      - name: lift_low
        data_type: double
        description: The lift, less two standard errors.
      - name: median_days_ahead
        data_type: double
        description: Median days from first buying the product to that purchase.
      - *is_sensitive

  - name: prediction_tasks
    description: One row per binary task, as defined for this build.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task]}}
      - regulars.in_ranges:
          name: prediction_tasks_in_ranges
          arguments:
            ranges:
              lead_days: [0, null]
              outcome_days: [0, null]
              loss_cost: [0, null]
              action_cost: [0, null]
              action_success_rate: [0, 1]
              break_even_probability: [0, 1]
            nullable: [loss_cost, action_cost, action_success_rate, break_even_probability]
    columns:
      - *task
      - name: kind
        data_type: string
        description: Churn, vip, upsell, life_event, dated_labels, undated_labels or own.
      - name: subject_level
        data_type: string
        description: Customer or account.
        data_tests:
          - regulars.one_of: {arguments: {values: [customer, account]}}
      - name: lead_days
        data_type: int
        description: Days from the snapshot until the outcome window opens.
      - name: outcome_days
        data_type: int
        description: Days from the snapshot until it closes.
      - name: rule
        data_type: string
        description: The rule to beat; null where the most telling feature serves as one.
      - name: rule_topic
        data_type: string
        description: The feature topic that explains that rule.
      - *is_sensitive
      - name: loss_cost
        data_type: double
        description: Money lost on a positive case that nobody acts on; null where it is not set.
      - &action_cost
        name: action_cost
        data_type: double
        description: Money spent on each customer acted on.
      - &action_success_rate
        name: action_success_rate
        data_type: double
        description: Share of positive cases in which the action works.
      - &break_even_probability
        name: break_even_probability
        data_type: double
        description: Probability above which acting pays, if the scores are calibrated.
      - name: definition_key
        data_type: string
        description: Changes with the task's definition, source or mapping.
      - name: signature
        data_type: string
        description: Changes with those and with the feature set. A change retires the champion.

  - name: prediction_history
    description: One row per binary prediction ever made, by version, as-of date and subject.
    columns:
      - *task
      - name: subject_id
        data_type: string
        description: The customer or account.
      - name: predicted_as_of
        data_type: date
        description: The as-of date of the build that made it.
      - *probability
      - *is_flagged
      - name: model_version
        data_type: string
        description: The as-of date, the fit's number and the start of its signature.
      - *served
      - *is_sensitive

  - name: model_candidates
    description: One row per task and algorithm or blend that competed, on the test rows.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, candidate]}}
      - regulars.in_ranges:
          name: model_candidates_in_ranges
          arguments:
            ranges:
              log_loss: [0, null]
              roc_auc: [0, 1]
    columns:
      - *task
      - *model_version
      - name: candidate
        data_type: string
        description: The algorithms, each with the size chosen for it.
      - name: log_loss
        data_type: double
        description: Mean negative log-likelihood.
      - &roc_auc
        name: roc_auc
        data_type: double
        description: Chance that a positive case outranks a negative one.
      - name: is_chosen
        data_type: boolean
        description: It is the one that was fitted for service.

  - name: feature_importance
    description: One row per task and feature topic or attribute.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, rank]}}
      - regulars.in_ranges:
          name: feature_importance_in_ranges
          arguments:
            ranges:
              importance: [-1, 1]
              rank: [1, null]
    columns:
      - *task
      - name: feature
        data_type: string
        description: A topic of related features, or an attribute.
      - name: importance
        data_type: double
        description: AUC lost on test rows when it is shuffled.
      - name: rank
        data_type: int
        description: 1 matters most.

  - name: prediction_thresholds
    description: One row per task and threshold, with the confusion matrix and cost of what is served.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, threshold]}}
      - regulars.in_ranges:
          name: prediction_thresholds_in_ranges
          arguments:
            ranges:
              threshold: [0, 1]
              accuracy: [0, 1]
              precision: [0, 1]
              recall: [0, 1]
              f1: [0, 1]
              cost: [0, null]
            nullable: [precision, recall, f1, cost]
    columns:
      - *task
      - name: threshold
        data_type: double
        description: Probabilities from this value up are flagged. 0 flags everybody, and 1 nobody.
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
      - &cost
        name: cost
        data_type: double
        description: Losses that were not prevented, plus the cost of the actions; null until costs are set.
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

  - name: prediction_savings
    description: One row per graded task, with its cheapest threshold and what that saves on the test rows; null until costs are set.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task]}}
      - regulars.in_ranges:
          name: prediction_savings_in_ranges
          arguments:
            ranges:
              threshold: [0, 1]
              flagged: [0, examples]
              cost: [0, null]
              saving_against_all: [0, null]
              saving_against_none: [0, null]
            nullable: [threshold, flagged, cost, saving_against_all, saving_against_none]
    columns:
      - *task
      - name: threshold
        data_type: double
        description: The cheapest common threshold; null where each customer's own break-even point is cheaper still.
      - *break_even_probability
      - &examples
        name: examples
        data_type: bigint
        description: Cases, weighted back to their true proportions.
      - name: flagged
        data_type: bigint
        description: Cases at or above the threshold.
      - *cost
      - name: cost_acting_on_all
        data_type: double
        description: Cost when everybody is flagged.
      - name: cost_acting_on_none
        data_type: double
        description: Cost when nobody is.
      - name: saving_against_all
        data_type: double
        description: How much less the threshold costs than acting on all.
      - name: saving_against_none
        data_type: double
        description: How much less it costs than acting on none.
      - name: loss_cost
        data_type: double
        description: Money lost on a positive case that nobody acts on.
      - *action_cost
      - *action_success_rate

  - name: prediction_lift
    description: One row per task and ventile of the served score, on the test rows.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, ventile]}}
      - regulars.in_ranges:
          name: prediction_lift_in_ranges
          arguments:
            ranges:
              ventile: [1, 20]
              examples: [1, null]
              positives: [0, examples]
              predicted_rate: [0, 1]
              actual_rate: [0, 1]
              lift: [0, null]
              cumulative_recall: [0, 1]
            nullable: [lift, cumulative_recall]
    columns:
      - *task
      - *ventile
      - *examples
      - name: positives
        data_type: bigint
        description: Cases in which it happened.
      - &predicted_rate
        name: predicted_rate
        data_type: double
        description: Mean predicted probability.
      - &actual_rate
        name: actual_rate
        data_type: double
        description: Share in which it happened.
      - name: lift
        data_type: double
        description: Actual rate over everybody's.
      - name: cumulative_recall
        data_type: double
        description: Share of all positives in this ventile and the higher ones.

  - name: prediction_calibration
    description: One row per task and tenth of the probability scale, on the test rows.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, probability_from]}}
      - regulars.in_ranges:
          name: prediction_calibration_in_ranges
          arguments:
            ranges:
              probability_from: [0, 1]
              examples: [1, null]
              predicted_rate: [0, 1]
              actual_rate: [0, 1]
    columns:
      - *task
      - name: probability_from
        data_type: double
        description: Lower end of the tenth.
      - *examples
      - *predicted_rate
      - *actual_rate

  - name: vip_method_comparison
    description: One row per way to spot a VIP, on the later cohorts that none of them was fitted on.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [method]}}
      - regulars.in_ranges:
          name: vip_method_comparison_in_ranges
          arguments:
            ranges:
              customers: [1, null]
              vips: [0, customers]
              roc_auc: [0, 1]
            nullable: [roc_auc]
    columns:
      - name: method
        data_type: string
        description: Model, scorecard or early spend.
      - name: customers
        data_type: bigint
        description: Customers compared.
      - name: vips
        data_type: bigint
        description: Those who became VIPs.
      - *roc_auc

  - name: churn_rules
    description: One row per node of each churn or label task's CHAID tree. The leaves are the rules.
    data_tests:
      - regulars.unique_key: {name: churn_rules_key, arguments: {columns: [task, node_id]}}
      - regulars.in_ranges:
          name: churn_rules_in_ranges
          arguments:
            ranges:
              depth: [0, 3]
              customers: [1, null]
              churn_rate: [0, 1]
              chi_square: [0, null]
              adjusted_p_value: [0, 1]
            nullable: [chi_square, adjusted_p_value]
    columns:
      - *task
      - name: node_id
        data_type: int
        description: 1 is the root.
      - name: parent_id
        data_type: int
        description: The node above.
      - name: depth
        data_type: int
        description: Splits above it.
      - name: rule
        data_type: string
        description: Who is in the node.
      - name: split_on
        data_type: string
        description: What divides it further.
      - name: is_leaf
        data_type: boolean
        description: Nothing divides it further.
      - name: customers
        data_type: bigint
        description: Sampled customers in it.
      - name: churn_rate
        data_type: double
        description: The share of them who churned, or had the label.
      - name: chi_square
        data_type: double
        description: Of its split.
      - name: adjusted_p_value
        data_type: double
        description: After Bonferroni's adjustment for merging.

  - name: propensity_tiers
    description: One row per recent visitor, with the rule-based tier beside the model.
    data_tests:
      - regulars.unique_key: {name: propensity_tiers_key, arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: propensity_tiers_in_ranges
          arguments:
            ranges:
              probability: [0, 1]
              ventile: [1, 20]
    columns:
      - *customer_id
      - name: tier
        data_type: string
        description: Hot added to their cart in the last 14 days, warm viewed a product, and cold did neither.
      - name: probability
        data_type: double
        description: From the task `purchase_propensity`.
      - name: ventile
        data_type: int
        description: 1 is the likeliest.

  - name: propensity_tier_lift
    description: How each tier did on the rows that graded `purchase_propensity`.
    data_tests:
      - regulars.unique_key: {name: propensity_tier_lift_key, arguments: {columns: [tier]}}
      - regulars.in_ranges:
          name: propensity_tier_lift_in_ranges
          arguments:
            ranges:
              visitors: [1, null]
              converted: [0, null]
              conversion_rate: [0, 1]
              lift: [0, null]
            nullable: [lift]
    columns:
      - name: tier
        data_type: string
        description: Hot, warm or cold.
      - name: visitors
        data_type: bigint
        description: In the tier.
      - name: converted
        data_type: bigint
        description: Those who went on to buy.
      - name: conversion_rate
        data_type: double
        description: Their share.
      - name: lift
        data_type: double
        description: Over the rate of all visitors.
