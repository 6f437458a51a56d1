models:
  - name: campaign_results
    description: One row per campaign and variant. Uplifts are null without comparable controls.
    data_tests:
      - regulars.unique_key: {name: campaign_results_key, arguments: {columns: [campaign_id, variant]}}
      - regulars.in_ranges:
          name: campaign_results_in_ranges
          arguments:
            ranges:
              contacts: [0, null]
              awaiting_outcome: [0, null]
              conversions: [0, null]
              conversion_rate: [0, 1]
              control_rate: [0, 1]
              conversion_uplift: [-1, 1]
            nullable: [conversion_rate, control_rate, conversion_uplift]
    columns:
      - &campaign_id
        name: campaign_id
        data_type: string
        description: The campaign, as text.
      - &variant
        name: variant
        data_type: string
        description: The arm of the campaign.
      - &is_control
        name: is_control
        data_type: boolean
        description: The arm gets no treatment.
      - &contacts
        name: contacts
        data_type: bigint
        description: Contacts with a known outcome.
      - name: awaiting_outcome
        data_type: bigint
        description: Contacts whose outcome is not known yet.
      - name: conversions
        data_type: bigint
        description: Contacts who converted.
      - name: conversion_rate
        data_type: double
        description: Weighted by the overlap weights of an adjusted estimate, or else by any inverse assignment probability.
      - name: control_rate
        data_type: double
        description: The same for the campaign's controls.
      - &conversion_uplift
        name: conversion_uplift
        data_type: double
        description: Their difference.
      - name: conversion_uplift_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conversion_uplift_high
        data_type: double
        description: Upper end.
      - name: is_significant
        data_type: boolean
        description: The interval excludes 0.
      - name: order_uplift
        data_type: double
        description: Conversion uplift times compared contacts.
      - name: average_order_value
        data_type: double
        description: The variant's revenue per conversion, or else the control's or the shop's.
      - name: revenue_uplift
        data_type: double
        description: Order uplift times average order value.
      - name: revenue
        data_type: double
        description: The variant's total.
      - name: revenue_uplift_per_contact
        data_type: double
        description: Revenue per contact, less the control's.
      - name: measured_revenue_uplift
        data_type: double
        description: That, times compared contacts.
      - name: measured_revenue_uplift_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: measured_revenue_uplift_high
        data_type: double
        description: Upper end.
      - name: cost
        data_type: double
        description: Of the contacts with a known outcome.
      - name: return_on_ad_spend
        data_type: double
        description: Revenue over cost.
      - name: incremental_return_on_ad_spend
        data_type: double
        description: Revenue uplift, measured where it can be, over cost, both per contact.
      - name: compared_contacts
        data_type: bigint
        description: The variant's contacts that have comparable controls, and that the estimate covers.
      - name: unadjusted_uplift
        data_type: double
        description: The difference in conversion rates before adjustment. It includes any selection bias.
      - name: adjusted_for
        data_type: string
        description: What the treated share depends on. Null where the estimate is not adjusted.
      - name: note
        data_type: string
        description: Why there is no estimate, or how many contacts it leaves out.

  - name: campaign_breakdown
    description: Conversion by attribute, segment, time of sending and recent contacts.
    data_tests:
      - regulars.unique_key: {name: campaign_breakdown_key, arguments: {columns: [campaign_id, variant, kind, dimension, level_name]}}
      - regulars.in_ranges:
          name: campaign_breakdown_in_ranges
          arguments:
            ranges:
              contacts: [1, null]
              conversion_rate: [0, 1]
              control_rate: [0, 1]
              conversion_uplift: [-1, 1]
              standard_error: [0, null]
            nullable: [control_rate, conversion_uplift, standard_error]
    columns:
      - *campaign_id
      - *variant
      - &kind
        name: kind
        data_type: string
        description: "`segment`, `weekday`, `hour`, `recent_contacts`, `audience`, or whose attribute it is."
      - &dimension
        name: dimension
        data_type: string
        description: What the campaign is split by.
      - name: level_name
        data_type: string
        description: Its value or range.
      - *contacts
      - &conversion_rate
        name: conversion_rate
        data_type: double
        description: Share of them who converted.
      - name: control_rate
        data_type: double
        description: Among controls with the same value.
      - *conversion_uplift
      - name: standard_error
        data_type: double
        description: Of the uplift.
      - name: note
        data_type: string
        description: Why there is no uplift.

  - name: campaign_audiences
    description: Model-chosen, rule-chosen and other audiences side by side.
    data_tests:
      - regulars.unique_key: {name: campaign_audiences_key, arguments: {columns: [campaign_id, variant, audience]}}
      - regulars.in_ranges:
          name: campaign_audiences_in_ranges
          arguments:
            ranges:
              contacts: [1, null]
              conversion_rate: [0, 1]
              conversion_uplift: [-1, 1]
              standard_error: [0, null]
              lead_over_all_controls: [-1, 1]
            nullable: [conversion_uplift, standard_error, lead_over_all_controls]
    columns:
      - *campaign_id
      - *variant
      - name: audience
        data_type: string
        description: As in the input.
      - *contacts
      - *conversion_rate
      - name: conversion_uplift
        data_type: double
        description: Against controls of the same audience.
      - name: standard_error
        data_type: double
        description: Of that uplift.
      - name: lead_over_all_controls
        data_type: double
        description: Against all controls. It mixes the campaign's effect with that of the choice.

  - name: campaign_balance
    description: Whether each variant's customers were like its controls, before adjustment.
    data_tests:
      - regulars.unique_key: {name: campaign_balance_key, arguments: {columns: [campaign_id, variant, kind, dimension]}}
      - regulars.in_ranges:
          name: campaign_balance_in_ranges
          arguments:
            ranges:
              largest_difference: [0, null]
    columns:
      - *campaign_id
      - *variant
      - *kind
      - *dimension
      - name: largest_difference
        data_type: double
        description: The largest standardised difference in the share of any value.
      - name: is_balanced
        data_type: boolean
        description: That is under 0.1, or within four standard errors.

  - name: segment_send_advice
    description: When and how often to send to each segment, from all past sends.
    data_tests:
      - regulars.unique_key: {name: segment_send_advice_key, arguments: {columns: [segment]}}
      - regulars.in_ranges:
          name: segment_send_advice_in_ranges
          arguments:
            ranges:
              best_hour: [0, 23]
              most_sends_in_30_days: [1, null]
            nullable: [best_hour, most_sends_in_30_days]
    columns:
      - &segment
        name: segment
        data_type: string
        description: The campaign segment; see regulars_campaign_segment.
      - name: best_weekday
        data_type: string
        description: The day on which sends did best.
      - name: is_weekday_clear
        data_type: boolean
        description: Its lead is beyond noise.
      - name: best_hour
        data_type: int
        description: The hour at which sends did best.
      - name: is_hour_clear
        data_type: boolean
        description: Its lead is beyond noise.
      - name: most_sends_in_30_days
        data_type: int
        description: Sends before response clearly falls, or else the most that were tried.

  - name: customer_uplift
    description: One row per modelled campaign, variant and known customer.
    data_tests:
      - regulars.unique_key: {name: customer_uplift_key, arguments: {columns: [campaign_id, variant, customer_id]}}
      - regulars.in_ranges:
          name: customer_uplift_in_ranges
          arguments:
            ranges:
              uplift: [-1, 1]
              uplift_today: [-1, 1]
    columns:
      - *campaign_id
      - *variant
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - name: uplift
        data_type: double
        description: Rise in the chance of converting. For a participant, out of fold and from what was known before sending.
      - name: uplift_today
        data_type: double
        description: The same from what is known today.
      - name: is_participant
        data_type: boolean
        description: The customer was in the campaign.

  - name: customer_best_offers
    description: Each customer's best variant of a campaign, today.
    data_tests:
      - regulars.unique_key: {name: customer_best_offers_key, arguments: {columns: [campaign_id, customer_id]}}
      - regulars.in_ranges:
          name: customer_best_offers_in_ranges
          arguments:
            ranges:
              uplift: [-1, 1]
    columns:
      - *campaign_id
      - *customer_id
      - name: variant
        data_type: string
        description: Null where none helps.
      - name: uplift
        data_type: double
        description: Of the best variant.

  - name: uplift_methods
    description: Cross-fitted Qini of each learner, their blend and the response model.
    data_tests:
      - regulars.unique_key: {name: uplift_methods_key, arguments: {columns: [campaign_id, variant, method]}}
      - regulars.in_ranges:
          name: uplift_methods_in_ranges
          arguments:
            ranges:
              standard_error: [0, null]
    columns:
      - *campaign_id
      - *variant
      - name: method
        data_type: string
        description: The learner.
      - name: qini
        data_type: double
        description: Area between the Qini curve and its diagonal, in conversions per customer.
      - name: standard_error
        data_type: double
        description: Of that area.

  - name: uplift_curves
    description: Qini curves on held-out outcomes.
    data_tests:
      - regulars.unique_key: {name: uplift_curves_key, arguments: {columns: [campaign_id, variant, method, share_targeted]}}
      - regulars.in_ranges:
          name: uplift_curves_in_ranges
          arguments:
            ranges:
              share_targeted: [0, 1]
    columns:
      - *campaign_id
      - *variant
      - name: method
        data_type: string
        description: "`blend`, or the plain `response` model."
      - name: share_targeted
        data_type: double
        description: The highest-scoring share of customers.
      - name: conversions_gained_per_customer
        data_type: double
        description: Extra conversions from treating them, per customer of the whole campaign.

  - name: uplift_quantiles
    description: Predicted against actual uplift.
    data_tests:
      - regulars.unique_key: {name: uplift_quantiles_key, arguments: {columns: [campaign_id, variant, split, bin]}}
      - regulars.in_ranges:
          name: uplift_quantiles_in_ranges
          arguments:
            ranges:
              bin: [1, 10]
              contacts: [1, null]
              predicted_uplift: [-1, 1]
              actual_uplift: [-1, 1]
              standard_error: [0, null]
            nullable: [actual_uplift, standard_error]
    columns:
      - *campaign_id
      - *variant
      - name: split
        data_type: string
        description: "`decile` or `quartile`."
      - name: bin
        data_type: int
        description: 1 has the highest uplift.
      - *contacts
      - name: predicted_uplift
        data_type: double
        description: Mean score.
      - name: actual_uplift
        data_type: double
        description: Treated less control.
      - name: standard_error
        data_type: double
        description: Of that.
      - name: revenue_per_targeted_customer
        data_type: double
        description: Revenue per treated customer, less per control.
      - name: note
        data_type: string
        description: Why there is no actual uplift.

  - name: uplift_drivers
    description: One row per arm whose uplift varies, and feature.
    data_tests:
      - regulars.in_ranges:
          name: uplift_drivers_in_ranges
          arguments:
            ranges:
              share_explained: [0, 1]
              direction: [-1, 1]
            nullable: [direction]
    columns:
      - *campaign_id
      - *variant
      - name: feature
        data_type: string
        description: An attribute or a behaviour before sending.
      - name: share_explained
        data_type: double
        description: Of the variance in uplift scores, by this feature alone.
      - name: direction
        data_type: double
        description: 1 where uplift rises with a number, and -1 where it falls.

  - name: segment_content
    description: How each segment has responded to each variant.
    data_tests:
      - regulars.unique_key: {name: segment_content_key, arguments: {columns: [campaign_id, segment, variant]}}
      - regulars.in_ranges:
          name: segment_content_in_ranges
          arguments:
            ranges:
              contacts: [1, null]
              conversions: [0, null]
              conversion_rate: [0, 1]
              adjusted_rate: [0, 1]
    columns:
      - *campaign_id
      - *segment
      - *variant
      - *contacts
      - name: conversions
        data_type: bigint
        description: Those who converted.
      - *conversion_rate
      - name: compared_contacts
        data_type: bigint
        description: Those who are comparable with contacts of other variants, or else with controls.
      - name: adjusted_rate
        data_type: double
        description: The conversion rate, adjusted for differences between the variants' sends and customers.

  - name: bandit_allocation
    description: The next round's shares.
    data_tests:
      - regulars.unique_key: {name: bandit_allocation_key, arguments: {columns: [campaign_id, segment, variant, is_control]}}
      - regulars.in_ranges:
          name: bandit_allocation_in_ranges
          arguments:
            ranges:
              estimated_rate: [0, 1]
              epsilon: [0, 1]
              assignment_probability: [0, 1]
            nullable: [estimated_rate]
    columns:
      - *campaign_id
      - *segment
      - *variant
      - *is_control
      - name: estimated_rate
        data_type: double
        description: The segment's adjusted conversion rate, leaning on the variant's overall one.
      - name: epsilon
        data_type: double
        description: The share that is spread evenly.
      - &assignment_probability
        name: assignment_probability
        data_type: double
        description: The chance of this arm. Log it with the send.

  - name: bandit_assignments
    description: The next round's arm for each contactable customer outside the hold-out.
    data_tests:
      - regulars.unique_key: {name: bandit_assignments_key, arguments: {columns: [campaign_id, customer_id]}}
      - regulars.in_ranges:
          name: bandit_assignments_in_ranges
          arguments:
            ranges:
              assignment_probability: [0, 1]
    columns:
      - *campaign_id
      - *customer_id
      - *segment
      - *variant
      - *is_control
      - *assignment_probability

  - name: ad_budget_split
    description: regulars_ad_budget over the ventiles of purchase propensity.
    data_tests:
      - regulars.unique_key: {name: ad_budget_split_key, arguments: {columns: [ventile]}}
      - regulars.in_ranges:
          name: ad_budget_split_in_ranges
          arguments:
            ranges:
              ventile: [1, 20]
              customers: [1, null]
              expected_buyers: [0, null]
              share_of_budget: [0, 1]
              budget: [0, null]
            nullable: [share_of_budget, budget]
    columns:
      - name: ventile
        data_type: int
        description: 1 is the likeliest to buy.
      - name: customers
        data_type: bigint
        description: Contactable visitors.
      - name: expected_buyers
        data_type: double
        description: Sum of their probabilities.
      - name: share_of_budget
        data_type: double
        description: In proportion to that.
      - name: budget
        data_type: double
        description: Rounded down to hundredths.
