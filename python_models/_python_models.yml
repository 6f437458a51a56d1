anchors:
  # Schema files cannot call macros, so these spell out has_input: the user's input is set, or the demo is built.
  - &needs_orders >-
    {{ (not not (var('regulars_order_lines')) or project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}
  - &needs_subscriptions >-
    {{ (not not (var('regulars_subscriptions')) or project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}
  - &needs_campaigns >-
    {{ (not not (var('regulars_campaign_contacts')) or project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}
  - &needs_reviews >-
    {{ (not not (var('regulars_reviews')) or project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}
  - &needs_people >-
    {{ (not not (var('regulars_order_lines') or var('regulars_customers') or var('regulars_meter_readings'))
    or project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}

models:
  - name: int_classification_fits
    description: One row per champion or rejected challenger of a binary task.
  - name: int_value_fits
    description: One row per champion or rejected challenger of customer value.
    config: {enabled: *needs_orders}
  - name: int_recommendation_fits
    description: One row per champion or rejected challenger of the recommendation lists.
    config: {enabled: *needs_orders}
  - name: int_segment_fits
    description: One row per champion or rejected challenger of a segmentation method.
    config: {enabled: *needs_people}
  - name: int_subscription_fits
    description: One row per champion or rejected challenger of the hazard and renewal models.
    config: {enabled: *needs_subscriptions}
  - name: int_uplift_fits
    description: One row per champion or rejected challenger of a campaign variant.
    config: {enabled: *needs_campaigns}
  - name: int_sentiment_fits
    description: One row per champion or rejected challenger of sentiment.
    config: {enabled: *needs_reviews}
  - name: int_example_scores
    description: One row per task and scored subject, with the probability and the topics that explain it.
  - name: int_recommendation_scores
    description: One row per customer, list and rank, and per contender for a product's audience.
    config: {enabled: *needs_orders}
  - name: int_lookalike_pairs
    description: One row per customer and similar customer.
    config: {enabled: *needs_orders}
  - name: int_churn_outlook
    description: One row per churn example, with what the purchase model fitted on that day expected.
    config: {enabled: *needs_orders}
  - name: int_value_forecasts
    description: One row per buyer, with the served forecast and its interval.
    config: {enabled: *needs_orders, tags: value}
  - name: int_business_forecast
    description: One row per source and coming month, with the value of future customers.
    config: {enabled: *needs_orders}
  - name: int_order_gaps
    description: One row per buyer, once anybody has bought twice.
    config: {enabled: *needs_orders}
  - name: int_survival_forecasts
    description: One row per active subscriber.
    config: {enabled: *needs_subscriptions}
  - name: int_passage_scores
    description: One row per review, and per aspect that it mentions.
    config: {enabled: *needs_reviews}
  - name: int_cluster_members
    description: One row per method, customer and cluster.
    config: {enabled: *needs_people}
  - name: int_comparison_models
    description: One row per campaign, variant and reference group, with its propensity model if it needs one.
    config: {enabled: *needs_campaigns}
  - name: int_comparison_weights
    description: One row per adjusted comparison and contact.
    config: {enabled: *needs_campaigns}
  - name: int_uplift_scores
    description: One row per campaign, variant and contact or customer.
    config: {enabled: *needs_campaigns}
  - name: int_uplift_driver_shares
    description: One row per campaign, variant and feature.
    config: {enabled: *needs_campaigns}
  - name: int_action_prices
    description: One row per action, where anything is limited.
  - name: publication
    description: The lines that sum up a build. Making them writes the published copy.
