name: regulars
version: 0.1.0
profile: regulars
require-dbt-version: [">=1.12.0", "<2.0.0"]

model-paths: [models, python_models]
# An __overview__ block in a package replaces the host project's home page. dbt does not pass --vars to a package's
# dbt_project.yml, so docs/site is read only when Regulars is the root project.
docs-paths: "{{ (['models', 'docs/site'] if var('regulars_docs_overview', false) else ['models']) | as_native }}"
test-paths: [tests/data]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable

on-run-start:
  - "{{ regulars.check_settings() }}"
on-run-end:
  - "{{ regulars.drop_disabled_models() }}"
  - "{{ regulars.print_summary() }}"

vars:
  # Inputs (docs/inputs.md): a file, a glob, ref('model'), source('a', 'b') or a mapping with `from`.
  # With none set, the demo is built.
  regulars_order_lines: null
  regulars_customers: null
  regulars_products: null
  regulars_subscriptions: null
  regulars_events: null
  regulars_campaign_contacts: null
  regulars_labels: null
  regulars_reviews: null
  regulars_meter_readings: null
  regulars_marketing_spend: null

  regulars_as_of: null  # last day included, as YYYY-MM-DD; null is the last activity, not after today
  regulars_time_zone: UTC  # where time stamps that carry a zone become days
  regulars_include_attributes: []  # attributes to use although they are protected or look like a leak
  regulars_exclude_attributes: []  # attributes, features or feature topics that no model may use

  regulars_rfm_cut_points: {}  # four cut points for recency (days), frequency (purchases) or monetary
  regulars_cohort_periods: 1100  # days, weeks or months for which each cohort is followed
  regulars_cohort_channels: 20  # largest channels that keep their name; the rest are pooled

  regulars_neighbour_count: 50  # neighbours that each product keeps in product_pairs
  regulars_recommendation_count: 10  # products per list
  regulars_recommendation_days: 90  # days ahead that the lists aim at
  regulars_audience_count: 20  # customers per product in product_audiences
  regulars_excluded_products: []  # product ids, names or categories that are never recommended
  regulars_category_cap: null  # most products of one category in a list; null is no cap
  regulars_repeat_damping: null  # factor, 0 to 1, on the score per earlier purchase; null learns it per product
  regulars_allow_sensitive_products: false  # true mixes sensitive products among neutral ones

  regulars_vip_learning_days: 14  # days from the first purchase that the scorecard may look at
  regulars_vip_prediction_days: 90  # further days in which a customer can become a VIP
  regulars_vip_amount: null  # net spend that makes a VIP; null is what the top tenth reach
  regulars_vip_weights: {}  # attribute: weight; empty weighs each by how well it separates
  regulars_vip_threshold: null  # score, 0 to 10, of a potential VIP; null is the one with the best F1

  regulars_segment_features: []  # behaviour and attributes to cluster on; empty is behaviour, or else attributes
  regulars_persona_count: null  # number of personas; null picks one by silhouette
  regulars_load_shape_count: null  # the same for load shapes
  regulars_density_count: 12  # most density segments; further clusters are merged
  regulars_density_rotation: false  # true rotates the principal components obliquely
  regulars_density_p: null  # exponent of the Minkowski distance; null picks the one with least hubness
  regulars_density_epsilon: null  # DBSCAN's radius; null searches for it

  regulars_value_days: 365  # days ahead for expected purchases and revenue
  regulars_lifetime_years: 5  # years ahead that lifetime value adds up
  regulars_discount_rate: 0.10  # per year

  regulars_grace_days: 14  # a subscription that starts this soon after one ended continues it

  regulars_propensity_history_days: 90  # days of events that features read; visitors in them are scored
  regulars_propensity_days: 21  # days ahead in which a purchase counts
  regulars_propensity_products: []  # product ids, names or categories that get a task of their own
  regulars_substitutes: {}  # product: [its substitutes]; by default the same category and price band
  regulars_view_event: view_item  # names of the funnel's events, in any letter case
  regulars_cart_event: add_to_cart
  regulars_checkout_event: begin_checkout
  regulars_purchase_event: purchase
  regulars_session_minutes: 30  # a longer pause starts a new session, where events have no session_id
  regulars_sentiment_model: null  # a Hugging Face name or a directory (the `pretrained` extra); null uses a lexicon

  regulars_churn_days: 90  # no purchase, or a cancellation, in this many days ahead is churn
  regulars_churn_lead_days: 0  # days left to act before that window opens
  regulars_upsell: []  # product ids or categories whose first purchase is predicted
  regulars_upsell_days: 90  # days ahead in which that purchase counts
  regulars_life_events: {}  # name: {markers: [product ids or categories], lead_days: 30, days: 150}
  regulars_label_days: 30  # days after labelled_as_of that it takes to know a label's outcome
  regulars_tasks: {}  # name: {from: "ref('model')", days: 30}, your own tasks (docs/new-task.md)
  regulars_features: {}  # name: "ref('model')", your own dated features (docs/new-module.md)
  regulars_sensitive_tasks: []  # further tasks to treat as sensitive; life events always are
  regulars_show_sensitive_tasks: false  # true lets sensitive tasks into customer_360

  regulars_loss_cost: null  # money lost on a positive case; null is their own value for churn
  regulars_action_cost: null  # money spent on each customer acted on; without it, flags follow a rule and savings are null
  regulars_action_success_rate: null  # share of positive cases in which the action works
  regulars_task_costs: {}  # task: {loss_cost, action_cost, action_success_rate}, overriding those three

  regulars_campaign_segment: null  # attribute, or `persona`, that splits campaigns; null is `segment` or buying stage
  regulars_modelled_campaigns: 5  # the latest campaigns that get uplift models and bandits
  regulars_retention_campaigns: []  # campaigns in which converting means staying
  regulars_bandit: epsilon  # epsilon (decreasing) or thompson
  regulars_experiments: {}  # name: {variants: [a, b], holdout_share: 0.1, segment: Champions} (docs/campaigns.md)
  regulars_holdout_share: 0.05  # customers from whom an action is withheld, so that its effect can be measured
  regulars_action_days: 30  # days after an action in which its result is measured and no other action is assigned
  regulars_action_budget: null  # most money that a week's list in next_best_actions may cost; null is no limit
  regulars_ad_budget: null  # money to split over propensity ventiles

  regulars_publish_dir: published  # Parquet, read-only database, audiences and report; null publishes nothing
  regulars_semantic_layer: null  # as a package, true adds its semantic models, metrics and time spine to yours
  regulars_seeds: {}  # rfm_segments, review_aspects or actions: "ref('your_own')", in place of that seed

  regulars_training_rows: 60000  # most past examples per task that a fit reads
  regulars_retrain_days: 30  # days after a task's last fit at which a challenger is fitted
  regulars_drift_limit: 0.25  # population stability index above which one is fitted sooner

seeds:
  regulars:
    +schema: regulars_internal
    +full_refresh: true  # dbt would otherwise keep the old table, and fail on a seed with other columns

models:
  regulars:
    +materialized: table
    +schema: regulars
    +access: public
    staging: &internal
      +schema: regulars_internal
      +access: protected
      +contract: {enforced: false}
      +persist_docs: {relation: false, columns: false}
    state:
      <<: *internal
      +schema: regulars_state
      +materialized: incremental
      +incremental_strategy: append
      +full_refresh: false
      prediction_store: {+tags: predictions}
      accuracy_store: {+tags: predictions}
      forecast_store: {+tags: value}
      recommendation_store: {+tags: recommendations}
      segment_store: {+tags: segments}
      assignment_store: {+tags: campaigns}
      action_store: {+tags: campaigns}
    fits:
      <<: *internal
      +post-hook: "{{ regulars.store_new_versions() }}"
    rfm:
      <<: &public
        # Spark's number types differ in width, and a comment costs it a statement per column.
        +contract:
          enforced: &on_duckdb "{{ (target.type == 'duckdb') | as_bool }}"
        +persist_docs: {relation: *on_duckdb, columns: *on_duckdb}
      +tags: rfm
    core: &module {<<: *public, intermediate: *internal}
    cohorts: {<<: *module, +tags: cohorts}
    recommendations: {<<: *module, +tags: recommendations}
    vip: {<<: *module, +tags: vip}
    subscriptions: {<<: *module, +tags: subscriptions}
    events: {<<: *module, +tags: events}
    reviews: {<<: *module, +tags: reviews}
    tasks: {<<: *internal, +tags: predictions}
    features: {<<: *internal, +tags: predictions}
    outlook: {<<: *internal, +tags: value}
    value: {<<: *module, +tags: value}
    predictions: {<<: *module, +tags: predictions}
    evaluation: {<<: *module, +tags: predictions}
    segments: {<<: *module, +tags: segments}
    campaigns: {<<: *module, +tags: campaigns}
    actions: {<<: *module, +tags: campaigns}
    activation: *module
