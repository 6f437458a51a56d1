models:
  - name: model_grades
    description: One row per task, comparing the model with the simple rule on data that neither was fitted on.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task]}}
      - regulars.in_ranges:
          name: model_grades_in_ranges
          arguments:
            ranges:
              model_value: [-1, null]
              baseline_value: [0, null]
              standard_error: [0, null]
              model_brier: [0, 1]
              baseline_brier: [0, 1]
              overfitting: [-1, 1]
            nullable: [model_value, baseline_value, standard_error, model_brier, baseline_brier, overfitting]
    columns:
      - &task
        name: task
        data_type: string
        description: The graded task.
      - name: metric
        data_type: string
        description: What model_value and baseline_value measure. Higher is better, except for `rmse` and `squared_error`.
      - name: model_value
        data_type: double
        description: The model's result; null where the data is too thin to fit one.
      - name: baseline_value
        data_type: double
        description: The rule's result.
      - name: grade
        data_type: string
        description: >-
          A is ahead by over three standard errors with a level_error within 10%, C is behind or unfitted, and B is the rest.
        data_tests:
          - regulars.one_of: {arguments: {values: [A, B, C]}}
      - name: served
        data_type: string
        description: "`model`, or `rule` where the model lost to it."
        data_tests:
          - regulars.one_of: {arguments: {values: [model, rule]}}
      - name: standard_error
        data_type: double
        description: Sampling noise of the difference.
      - name: level_error
        data_type: double
        description: The predicted total over the actual total, less 1; null where the task has no total.
      - name: model_brier
        data_type: double
        description: The model's Brier score.
      - name: baseline_brier
        data_type: double
        description: The rule's Brier score.
      - name: overfitting
        data_type: double
        description: AUC on the training rows less AUC on the test rows.
      - name: test_rows
        data_type: bigint
        description: Cases tested, weighted back to their true proportions.
      - name: validation
        data_type: string
        description: Later windows, later customers, held-out rows, or 10-fold cross-validation.
      - name: algorithm
        data_type: string
        description: What was fitted.
      - name: rule
        data_type: string
        description: The rule that it was compared with.
      - &model_version
        name: model_version
        data_type: string
        description: The fitted version, as in model_registry.
      - name: note
        data_type: string
        description: Why there is no model, or why its scores are shrunk.

  - name: model_metrics
    description: One row per task and method, over backtest_predictions.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, method]}}
      - regulars.in_ranges:
          name: model_metrics_in_ranges
          arguments:
            ranges:
              examples: [1, null]
              base_rate: [0, 1]
              roc_auc: [0, 1]
              pr_auc: [0, 1]
              brier: [0, 1]
              log_loss: [0, null]
            nullable: [roc_auc, pr_auc]
    columns:
      - *task
      - name: method
        data_type: string
        description: Model or rule.
        data_tests:
          - regulars.one_of: {arguments: {values: [model, rule]}}
      - name: examples
        data_type: bigint
        description: Cases, weighted back to their true proportions.
      - name: base_rate
        data_type: double
        description: Share of cases in which it happened.
      - &roc_auc
        name: roc_auc
        data_type: double
        description: Chance that a positive case outranks a negative one.
      - name: pr_auc
        data_type: double
        description: Average precision.
      - name: brier
        data_type: double
        description: Mean squared error of the probabilities.
      - name: log_loss
        data_type: double
        description: Mean negative log-likelihood.

  - name: backtest_predictions
    description: One row per case that the champion's recipe predicted out of sample, as stored when it was fitted.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, customer_id, snapshot_on]}}
      - regulars.in_ranges:
          name: backtest_predictions_in_ranges
          arguments:
            ranges:
              weight: [1, null]
              probability: [0, 1]
              rule_probability: [0, 1]
    columns:
      - *task
      - *model_version
      - name: customer_id
        data_type: string
        description: The customer, or the account for an account's task.
      - name: snapshot_on
        data_type: date
        description: The day looked from.
      - name: outcome
        data_type: boolean
        description: What happened.
      - name: weight
        data_type: int
        description: How many cases the row stands for, where a rare outcome was sampled more often.
      - name: value_at_stake
        data_type: double
        description: For churn, the customer's lifetime value as the purchase model saw it on that day.
      - name: probability
        data_type: double
        description: The model's prediction.
      - name: rule_probability
        data_type: double
        description: The rule's prediction.

  - name: model_registry
    description: One row per version ever fitted, refused challengers included.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [model_version]}}
      - regulars.in_ranges:
          name: model_registry_in_ranges
          arguments:
            ranges:
              fit_number: [1, null]
              contest_rows: [1, null]
              challenger_log_loss: [0, null]
              champion_log_loss: [0, null]
              training_rows: [0, null]
            nullable: [contest_rows, challenger_log_loss, champion_log_loss]
    columns:
      - name: task
        data_type: string
        description: The task, such as `churn`, `value` or `persona`.
      - name: model_version
        data_type: string
        description: The as-of date, the fit's number and the start of its signature.
      - name: trained_as_of
        data_type: date
        description: The as-of date of the fit.
      - name: is_champion
        data_type: boolean
        description: This version serves the task in this build.
      - name: fit_number
        data_type: int
        description: Counts the task's fits.
      - name: fit_reason
        data_type: string
        description: What prompted the fit.
      - name: is_accepted
        data_type: boolean
        description: It was promoted. False where it lost to the champion on held-out outcomes, or had too little data.
      - name: contest_rows
        data_type: int
        description: Cases on which it met the champion; null without a contest.
      - name: challenger_log_loss
        data_type: double
        description: Its log loss on them.
      - name: champion_log_loss
        data_type: double
        description: The champion's.
      - name: algorithm
        data_type: string
        description: What was fitted; null where only the rule was.
      - name: training_rows
        data_type: int
        description: The number of training rows.
      - name: libraries
        data_type: string
        description: Library versions that it needs.
      - name: format_version
        data_type: int
        description: Version of the stored format.

  - name: realised_accuracy
    description: One row per task, version and day of stored predictions whose outcomes have matured.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [task, model_version, predicted_as_of]}}
      - regulars.in_ranges:
          name: realised_accuracy_in_ranges
          arguments:
            ranges:
              examples: [1, null]
              predicted_rate: [0, 1]
              actual_rate: [0, 1]
              roc_auc: [0, 1]
              brier: [0, 1]
              metric_value: [0, null]
              predicted_total: [0, null]
            nullable: [predicted_rate, actual_rate, roc_auc, brier, metric_value, predicted_total]
    columns:
      - name: task
        data_type: string
        description: The task, such as `churn`, `value` or `persona`.
      - name: model_version
        data_type: string
        description: The as-of date, the fit's number and the start of its signature.
      - name: predicted_as_of
        data_type: date
        description: The as-of date of the build that made it.
      - name: examples
        data_type: bigint
        description: Predictions that could be judged.
      - name: predicted_rate
        data_type: double
        description: Mean predicted probability.
      - name: actual_rate
        data_type: double
        description: Share in which it happened.
      - *roc_auc
      - name: brier
        data_type: double
        description: Mean squared error of the probabilities. Like the three columns before it, null unless the task is binary.
      - name: metric
        data_type: string
        description: "`roc_auc` for a binary task, `rmse` for value, and `recall_at_<list length>` for recommendations."
      - name: metric_value
        data_type: double
        description: The value of that metric.
      - name: predicted_total
        data_type: double
        description: For value, the revenue that was forecast for all buyers together.
      - name: actual_total
        data_type: double
        description: For value, the net revenue that those buyers brought over the horizon.
