models:
  - name: subscription_spells
    description: One row per unbroken run of a customer's subscriptions.
    data_tests:
      - regulars.unique_key: {name: subscription_spells_key, arguments: {columns: [customer_id, spell_number]}}
      - regulars.in_ranges:
          name: subscription_spells_in_ranges
          arguments:
            ranges:
              spell_number: [1, null]
              subscriptions: [1, null]
              tenure_months: [0, null]
    columns:
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - name: spell_number
        data_type: int
        description: Counts the customer's spells.
      - name: started_on
        data_type: date
        description: First day covered.
      - name: ended_on
        data_type: date
        description: First day not covered; null while active.
      - name: subscriptions
        data_type: int
        description: Input rows in the spell.
      - name: has_ended
        data_type: boolean
        description: It ended on or before the as-of date.
      - name: is_win_back
        data_type: boolean
        description: The customer had cancelled before.
      - &tenure_months
        name: tenure_months
        data_type: int
        description: Completed months.

  - name: survival_curves
    description: Kaplan-Meier curves of spells, grouped by the terms on which they began.
    data_tests:
      - regulars.unique_key: {name: survival_curves_key, arguments: {columns: [group_name, group_value, tenure_months]}}
      - regulars.in_ranges:
          name: survival_curves_in_ranges
          arguments:
            ranges:
              tenure_months: [0, null]
              survival: [0, 1]
              survival_low: [0, 1]
              survival_high: [0, 1]
              at_risk: [1, null]
              cancelled: [0, null]
    columns:
      - name: group_name
        data_type: string
        description: "`all`, `billing_months` or an attribute."
      - name: group_value
        data_type: string
        description: Its value or range.
      - *tenure_months
      - name: survival
        data_type: double
        description: Chance of staying beyond this many completed months.
      - name: survival_low
        data_type: double
        description: Lower end of the 95% log-log band.
      - name: survival_high
        data_type: double
        description: Upper end.
      - name: at_risk
        data_type: bigint
        description: Spells that reached this tenure.
      - name: cancelled
        data_type: bigint
        description: Those that ended at it.

  - name: subscription_retention
    description: One row per monthly cohort, billing cycle and renewal that has fallen due.
    data_tests:
      - regulars.unique_key: {name: subscription_retention_key, arguments: {columns: [cohort_start, billing_months, renewal]}}
      - regulars.in_ranges:
          name: subscription_retention_in_ranges
          arguments:
            ranges:
              renewal: [1, null]
              cohort_size: [1, null]
              due: [0, null]
              renewed: [0, null]
              retention_rate: [0, 1]
              churn_rate: [0, 1]
              survival: [0, 1]
            nullable: [retention_rate, churn_rate]
    columns:
      - name: cohort_start
        data_type: date
        description: First day of the month in which the spells began.
      - &billing_months
        name: billing_months
        data_type: int
        description: Months in a billing period.
      - name: renewal
        data_type: int
        description: 1 is the end of the first billing period.
      - name: cohort_size
        data_type: bigint
        description: Spells that began long enough ago to reach this renewal.
      - name: due
        data_type: bigint
        description: Those that passed all earlier renewals.
      - name: renewed
        data_type: bigint
        description: Those that passed this one.
      - name: retention_rate
        data_type: double
        description: Renewed over due.
      - name: churn_rate
        data_type: double
        description: The rest.
      - name: survival
        data_type: double
        description: Renewed over the cohort's size.

  - name: recurring_revenue
    description: Monthly recurring revenue, and how it changed from one month's end to the next.
    data_tests:
      - regulars.unique_key: {name: recurring_revenue_key, arguments: {columns: [month_start]}}
      - regulars.in_ranges:
          name: recurring_revenue_in_ranges
          arguments:
            ranges:
              new_subscribers: [0, null]
              won_back_subscribers: [0, null]
              lost_subscribers: [0, null]
              new_revenue: [0, null]
              won_back_revenue: [0, null]
              lost_revenue: [0, null]
              expansion_revenue: [0, null]
              contraction_revenue: [0, null]
              subscribers: [0, null]
              recurring_revenue: [0, null]
              churn_rate: [0, 1]
            nullable: [churn_rate]
    columns:
      - name: month_start
        data_type: date
        description: First day of the month. The last month may be unfinished.
      - name: new_subscribers
        data_type: bigint
        description: First-time subscribers.
      - name: won_back_subscribers
        data_type: bigint
        description: Returning ones.
      - name: lost_subscribers
        data_type: bigint
        description: Customers whose last subscription ended.
      - name: new_revenue
        data_type: double
        description: Monthly amount of the new.
      - name: won_back_revenue
        data_type: double
        description: Of those won back.
      - name: lost_revenue
        data_type: double
        description: Of the lost.
      - name: expansion_revenue
        data_type: double
        description: Increases among those who stayed.
      - name: contraction_revenue
        data_type: double
        description: Decreases among them.
      - name: net_revenue
        data_type: double
        description: The change in recurring revenue.
      - name: subscribers
        data_type: bigint
        description: At the month's end.
      - name: recurring_revenue
        data_type: double
        description: Their amounts per month.
      - name: churn_rate
        data_type: double
        description: Lost subscribers over those at the start.

  - name: cox_hazard_ratios
    description: One row per term of the Cox model.
    data_tests:
      - regulars.unique_key: {name: cox_hazard_ratios_key, arguments: {columns: [covariate, level]}}
      - regulars.in_ranges:
          name: cox_hazard_ratios_in_ranges
          arguments:
            ranges:
              standard_error: [0, null]
              hazard_ratio: [0, null]
              hazard_ratio_low: [0, null]
              hazard_ratio_high: [0, null]
              p_value: [0, 1]
              proportionality_p_value: [0, 1]
    columns:
      - name: covariate
        data_type: string
        description: An attribute or a term of the subscription.
      - name: level
        data_type: string
        description: A category, or `per unit` of a number.
      - name: reference
        data_type: string
        description: The category that it is compared with.
      - name: coefficient
        data_type: double
        description: Log of the hazard ratio.
      - name: standard_error
        data_type: double
        description: Of the coefficient.
      - name: hazard_ratio
        data_type: double
        description: Above 1 means cancelling sooner.
      - name: hazard_ratio_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: hazard_ratio_high
        data_type: double
        description: Upper end.
      - name: p_value
        data_type: double
        description: Against a ratio of 1.
      - name: proportionality_p_value
        data_type: double
        description: Against a ratio that is the same at every tenure.
      - name: is_proportional
        data_type: boolean
        description: No sign that the ratio changes with tenure, at 5% over all terms.

  - name: survival_metrics
    description: One row per survival method, on held-out customers.
    data_tests:
      - regulars.unique_key: {name: survival_metrics_key, arguments: {columns: [method]}}
      - regulars.in_ranges:
          name: survival_metrics_in_ranges
          arguments:
            ranges:
              concordance: [0, 1]
              auc_at_3_months: [0, 1]
              auc_at_6_months: [0, 1]
              auc_at_12_months: [0, 1]
              auc_at_24_months: [0, 1]
            nullable: [auc_at_3_months, auc_at_6_months, auc_at_12_months, auc_at_24_months]
    columns:
      - name: method
        data_type: string
        description: Cox, the boosted hazard, or the rule.
      - name: concordance
        data_type: double
        description: Harrell's index.
      - name: auc_at_3_months
        data_type: double
        description: "Time-dependent AUC: left by then, against stayed."
      - name: auc_at_6_months
        data_type: double
        description: The same at 6 months.
      - name: auc_at_12_months
        data_type: double
        description: The same at 12.
      - name: auc_at_24_months
        data_type: double
        description: The same at 24.

  - name: subscriber_survival
    description: One row per active subscriber.
    data_tests:
      - regulars.unique_key: {name: subscriber_survival_key, arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: subscriber_survival_in_ranges
          arguments:
            ranges:
              tenure_months: [0, null]
              stays_1_month: [0, 1]
              stays_3_months: [0, 1]
              stays_6_months: [0, 1]
              stays_12_months: [0, 1]
              cumulative_hazard: [0, null]
              median_months_left: [1, 120]
            nullable: [median_months_left]
    columns:
      - *customer_id
      - *tenure_months
      - name: stays_1_month
        data_type: double
        description: Chance of staying one more month.
      - name: stays_3_months
        data_type: double
        description: Three more.
      - name: stays_6_months
        data_type: double
        description: Six more.
      - name: stays_12_months
        data_type: double
        description: Twelve more.
      - name: cumulative_hazard
        data_type: double
        description: Hazard met so far.
      - name: median_months_left
        data_type: int
        description: Null where it is over ten years.

  - name: projected_survival
    description: The sBG curve of each billing cycle, to ten years past the data.
    data_tests:
      - regulars.unique_key: {name: projected_survival_key, arguments: {columns: [billing_months, renewal]}}
      - regulars.in_ranges:
          name: projected_survival_in_ranges
          arguments:
            ranges:
              renewal: [0, null]
              retention: [0, 1]
              survival: [0, 1]
              survival_at_constant_retention: [0, 1]
    columns:
      - *billing_months
      - name: renewal
        data_type: int
        description: Renewals passed.
      - name: retention
        data_type: double
        description: Chance of passing this renewal, having passed the others.
      - name: survival
        data_type: double
        description: Chance of passing all so far.
      - name: survival_at_constant_retention
        data_type: double
        description: What one constant rate would claim.
      - name: is_observed
        data_type: boolean
        description: The data reaches this renewal.

  - name: subscription_value
    description: One row per active subscription.
    data_tests:
      - regulars.unique_key: {name: subscription_value_key, arguments: {columns: [customer_id, subscription_number]}}
      - regulars.in_ranges:
          name: subscription_value_in_ranges
          arguments:
            ranges:
              periods_active: [1, null]
              derl: [0, null]
              residual_value: [0, null]
              value_at_constant_retention: [0, null]
            nullable: [derl, residual_value, value_at_constant_retention]
    columns:
      - *customer_id
      - name: subscription_number
        data_type: int
        description: Counts the customer's active subscriptions.
      - name: subscription_id
        data_type: string
        description: As in the input.
      - name: plan
        data_type: string
        description: As in the input.
      - *billing_months
      - name: amount
        data_type: double
        description: Per billing period.
      - name: next_renewal_on
        data_type: date
        description: First day of the next period.
      - name: periods_active
        data_type: int
        description: The period that it is in.
      - name: derl
        data_type: double
        description: Discounted expected residual lifetime in periods, just before the next renewal.
      - name: residual_value
        data_type: double
        description: DERL times amount, discounted back to today.
      - &value_at_constant_retention
        name: value_at_constant_retention
        data_type: double
        description: What one constant retention rate would claim.

  - name: subscription_base_value
    description: The value of all active subscriptions, per billing cycle.
    data_tests:
      - regulars.unique_key: {name: subscription_base_value_key, arguments: {columns: [billing_months]}}
      - regulars.in_ranges:
          name: subscription_base_value_in_ranges
          arguments:
            ranges:
              subscriptions: [1, null]
              monthly_recurring_revenue: [0, null]
              residual_periods: [0, null]
              residual_value: [0, null]
              value_at_constant_retention: [0, null]
            nullable: [monthly_recurring_revenue, residual_periods, residual_value, value_at_constant_retention]
    columns:
      - *billing_months
      - name: subscriptions
        data_type: bigint
        description: Active ones.
      - name: monthly_recurring_revenue
        data_type: double
        description: Their amounts per month.
      - name: residual_periods
        data_type: double
        description: Sum of DERL.
      - name: residual_value
        data_type: double
        description: Sum of residual value.
      - *value_at_constant_retention
