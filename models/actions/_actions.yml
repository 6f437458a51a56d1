models:
  - name: experiment_assignments
    description: Every assignment ever made. A customer keeps their first arm.
    data_tests:
      - regulars.unique_key: {name: experiment_assignments_key, arguments: {columns: [experiment, customer_id]}}
      - regulars.in_ranges:
          name: experiment_assignments_in_ranges
          arguments:
            ranges:
              assignment_probability: [0, 1]
    columns:
      - name: experiment
        data_type: string
        description: Its name in regulars_experiments.
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: variant
        data_type: string
        description: The arm; `control` is the hold-out.
      - name: is_control
        data_type: boolean
        description: The arm gets no treatment.
      - name: assignment_probability
        data_type: double
        description: The chance of this arm. Log it with the send.
      - name: assigned_as_of
        data_type: date
        description: As-of date of the build that made it.

  - name: experiment_plans
    description: Each arm's size against the size needed.
    data_tests:
      - regulars.unique_key: {name: experiment_plans_key, arguments: {columns: [experiment, variant]}}
      - regulars.in_ranges:
          name: experiment_plans_in_ranges
          arguments:
            ranges:
              customers: [0, null]
              customers_needed: [0, null]
              base_rate: [0, 1]
              smallest_uplift: [0, 1]
            nullable: [customers_needed]
    columns:
      - name: experiment
        data_type: string
        description: Its name in regulars_experiments.
      - name: variant
        data_type: string
        description: The arm; `control` is the hold-out.
      - name: is_control
        data_type: boolean
        description: The arm gets no treatment.
      - name: customers
        data_type: bigint
        description: Assigned so far.
      - name: customers_needed
        data_type: bigint
        description: To find the smallest uplift at 5%, with 80% power.
      - name: base_rate
        data_type: double
        description: The conversion rate assumed without treatment.
      - name: smallest_uplift
        data_type: double
        description: The least uplift worth finding.

  - name: next_best_actions
    description: One action per contactable customer.
    data_tests:
      - regulars.unique_key: {name: next_best_actions_key, arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: next_best_actions_in_ranges
          arguments:
            ranges:
              cost: [0, null]
            nullable: [cost]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: action
        data_type: string
        description: From the actions seed.
      - name: expected_gain
        data_type: double
        description: Margin that it is expected to bring, net of its cost; null unless both its cost and its effect are known.
      - name: cost
        data_type: double
        description: Of the action; null until it is set.
      - name: product_id
        data_type: string
        description: The product to offer.
      - name: basis
        data_type: string
        description: Whether the effect was `measured`, is `assumed` in the seed, or is unknown and the action follows the `playbook`.
      - name: is_held_out
        data_type: boolean
        description: The customer gets nothing, for comparison.
      - name: reason
        data_type: string
        description: Why, in words.
      - name: assigned_on
        data_type: date
        description: The as-of date of the build that assigned the action. It stays listed for up to a week.
      - name: value_at_risk
        data_type: double
        description: As in customer_360.
      - name: priority
        data_type: int
        description: 1 is first. By expected gain, and then by value at risk.

  - name: action_history
    description: One row per customer and action that was assigned or withheld.
    data_tests:
      - regulars.unique_key: {name: action_history_key, arguments: {columns: [customer_id, assigned_on]}}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: action
        data_type: string
        description: The action; for a hold-out, the one that they would have had.
      - name: assigned_on
        data_type: date
        description: The as-of date of the build that assigned it.
      - name: is_holdout
        data_type: boolean
        description: The action was withheld, for comparison.
      - name: holdout_probability
        data_type: double
        description: The chance that it would be withheld.
      - name: outcome_days
        data_type: int
        description: The days after assigned_on in which its result is measured.
      - name: basis
        data_type: string
        description: As in next_best_actions.

  - name: action_results
    description: One row per action that an earlier build assigned, with its effect on net revenue in regulars_action_days.
    data_tests:
      - regulars.unique_key: {name: action_results_key, arguments: {columns: [action]}}
      - regulars.in_ranges:
          name: action_results_in_ranges
          arguments:
            ranges:
              gain_per_customer: [gain_low, gain_high]
              days_to_verdict: [0, 3650]
            nullable: [gain_per_customer, days_to_verdict]
    columns:
      - name: action
        data_type: string
        description: From the actions seed.
      - name: treated_count
        data_type: bigint
        description: Assignments whose outcome period has ended.
      - name: holdout_count
        data_type: bigint
        description: Hold-outs whose outcome period has ended.
      - name: pending_count
        data_type: bigint
        description: Assignments and hold-outs whose outcome period is running.
      - name: gain_per_customer
        data_type: double
        description: Net revenue added per assignment, before the action's cost.
      - name: gain_low
        data_type: double
        description: Lower end of an interval that holds with 95% probability for all actions and all builds together.
      - name: gain_high
        data_type: double
        description: Upper end of that interval. The gain and both ends are null until each arm has ten outcomes.
      - name: standard_error
        data_type: double
        description: Of gain_per_customer.
      - name: is_significant
        data_type: boolean
        description: The interval excludes 0.
      - name: verdict
        data_type: string
        description: Works, harms, undecided or too early.
      - name: days_to_verdict
        data_type: int
        description: Further days needed if the estimate holds, at most 3650; where it is too early, days to the first outcomes or to ten hold-outs.
      - name: sent_count
        data_type: bigint
        description: Treated customers with a confirmed send; null where there is none.
      - name: gain_per_send
        data_type: double
        description: Net revenue added per confirmed send.

  - name: targeting_priorities
    description: Whom to target where no experiment has measured uplift.
    data_tests:
      - regulars.unique_key: {name: targeting_priorities_key, arguments: {columns: [task, customer_id]}}
      - regulars.in_ranges:
          name: targeting_priorities_in_ranges
          arguments:
            ranges:
              probability: [0, 1]
              priority: [1, null]
    columns:
      - name: task
        data_type: string
        description: A prediction task, or `response:<campaign>:<variant>` for a campaign without controls.
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: probability
        data_type: double
        description: Of converting.
      - name: strategy
        data_type: string
        description: Chosen by the base rate.
      - name: priority
        data_type: int
        description: 1 is first.

  - name: swing_customers
    description: Likely churners, by how they respond to past retention offers.
    data_tests:
      - regulars.unique_key: {name: swing_customers_key, arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: swing_customers_in_ranges
          arguments:
            ranges:
              chance_kept: [-1, 1]
              churn_risk: [0, 1]
              customer_value: [0, null]
            nullable: [customer_value]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: response
        data_type: string
        description: "`swing` stays because of an offer, `put off` is driven away by contact, and `unmoved` is neither."
      - name: campaign_id
        data_type: string
        description: The campaign of their best offer.
      - name: variant
        data_type: string
        description: That offer, for a swing customer.
      - name: chance_kept
        data_type: double
        description: Its uplift, at most their churn risk.
      - name: variants_to_avoid
        data_type: string
        description: Offers that make them likelier to leave.
      - name: churn_risk
        data_type: double
        description: The higher of their chances of cancelling and of not buying.
      - name: customer_value
        data_type: double
        description: Lifetime value plus residual subscription value.
