{#- One declare_<name>_module macro per module; docs/new-module.md describes the keys. dbt parses a model again only
    when a file that it calls into changes, so the declarations share this file with the macros that read them. -#}

{% macro get_modules(include_disabled=false) %}
    {% set declared = [] %}
    {% for macro_name in regulars if macro_name.startswith('declare_') %}
        {% set module = regulars[macro_name]() %}
        {% set is_enabled = not module.inputs or regulars.has_any_input(module.inputs) %}
        {% do declared.append(dict(module, is_enabled=is_enabled)) if is_enabled or include_disabled %}
    {% endfor %}
    {{ return(declared) }}
{% endmacro %}

{% macro is_module_enabled(name) %}
    {% set inputs = regulars['declare_' ~ name ~ '_module']().inputs %}
    {{ return(not inputs or regulars.has_any_input(inputs)) }}
{% endmacro %}

{% macro declare_core_module() %}
    {{ return({
        'tables': ['settings', 'customer_attributes', 'product_catalogue', 'customer_360', 'data_report', 'audience_members'],
        'findings': ['int_core_findings'],
    }) }}
{% endmacro %}

{% macro declare_rfm_module() %}
    {{ return({
        'inputs': ['order_lines'],
        'tables': ['customer_rfm', 'rfm_cut_points'],
        'customer_360': [{'model': 'customer_rfm', 'columns': {
            'first_purchase_on': 'date', 'last_purchase_on': 'date', 'recency_days': 'int', 'frequency': 'bigint',
            'monetary': 'double', 'recency_score': 'int', 'frequency_score': 'int', 'monetary_score': 'int',
            'rfm_segment': 'string',
        }}],
    }) }}
{% endmacro %}

{% macro declare_cohorts_module() %}
    {{ return({'inputs': ['order_lines'], 'tables': ['cohort_retention', 'cohort_retention_by_channel']}) }}
{% endmacro %}

{% macro declare_churn_module() %}
    {{ return({
        'inputs': ['order_lines'],
        'tables': ['customer_lifecycle', 'account_lifecycle'],
        'tasks': regulars.get_purchase_tasks(),
        'examples': ['int_churn_examples', 'int_first_purchase_examples'],
        'customer_360': [{'model': 'customer_lifecycle', 'columns': {'lifecycle_stage': 'string'}}],
    }) }}
{% endmacro %}

{% macro declare_value_module() %}
    {{ return({
        'inputs': ['order_lines'],
        'tables': [
            'customer_value', 'base_value', 'base_value_trend', 'channel_returns', 'value_accuracy',
            'value_accuracy_by_week', 'value_by_group', 'value_distributions', 'value_heat_map', 'value_methods',
            'customer_next_order', 'revenue_forecast', 'revenue_forecast_accuracy', 'revenue_forecast_by_group',
        ],
        'tasks': [
            {
                'task': 'value', 'target': 'numeric', 'metric': 'rmse', 'days': var('regulars_value_days'),
                'sources': ['order_lines', 'products'],
                'calendar': {'history_key': 'order_lines', 'cutoff_count': 2, 'windows_per_history': 3, 'min_window_days': 7},
            },
            {
                'task': 'revenue_forecast', 'target': 'numeric', 'metric': 'rmse', 'algorithm': 'existing plus future customers',
                'rule': 'the same days a year before, or else the last 91', 'calendar': {'history_key': 'order_lines'},
            },
            {
                'task': 'next_order', 'target': 'numeric', 'metric': 'share_within_7_days', 'algorithm': 'purchase model',
                'rule': 'last order plus the median gap', 'calendar': {'history_key': 'order_lines'},
            },
        ],
        'fits': ['int_value_fits'],
        'numeric_backtests': ['int_value_fits', 'int_revenue_backtest', 'int_next_order_backtest'],
        'findings': ['int_value_findings'],
        'customer_360': [
            {'model': 'customer_value', 'columns': {
                'probability_alive': 'double', 'expected_purchases': 'double', 'expected_revenue': 'double',
                'lifetime_value': 'double', 'revenue_at_risk': 'double',
            }},
            {'model': 'customer_next_order', 'columns': {'next_order_on': ['expected_on', 'date']}},
        ],
    }) }}
{% endmacro %}

{% macro declare_value_parameters_module() %}
    {{ return({'inputs': ['order_lines', 'subscriptions'], 'tables': ['value_parameters']}) }}
{% endmacro %}

{% macro declare_vip_module() %}
    {{ return({
        'inputs': ['order_lines'],
        'tables': [
            'customer_vip_scores', 'vip_attributes', 'vip_days_to_amount', 'vip_definition', 'vip_method_comparison',
            'vip_range_scores', 'vip_thresholds',
        ],
        'tasks': [regulars.get_vip_task()],
        'examples': ['int_vip_examples'],
        'findings': ['int_vip_findings'],
        'customer_360': [{'model': 'customer_vip_scores', 'columns': {
            'vip_score': 'double', 'is_potential_vip': 'boolean', 'is_early_vip': 'boolean',
        }}],
    }) }}
{% endmacro %}

{% macro declare_recommendations_module() %}
    {{ return({
        'inputs': ['order_lines'],
        'tables': [
            'customer_recommendations', 'customer_favourites', 'customer_lookalikes',
            'product_audiences', 'product_pairs', 'product_repeat_rates', 'products_bought_together',
            'recommendation_metrics',
        ],
        'tasks': [{
            'task': 'recommendations', 'target': 'ranking', 'days': var('regulars_recommendation_days'),
            'detail': [var('regulars_excluded_products'), var('regulars_allow_sensitive_products')],
            'sources': ['order_lines', 'customers', 'products'],
            'calendar': {'history_key': 'order_lines', 'cutoff_count': 2, 'windows_per_history': 4, 'min_window_days': 3},
        }],
        'fits': ['int_recommendation_fits'],
        'grades': ['int_ranking_grades'],
        'findings': ['int_recommendation_findings'],
        'customer_360': [
            {'model': 'customer_favourites', 'columns': {'favourite_product_id': ['product_id', 'string']}},
            {
                'model': 'customer_recommendations', 'where': "list_name = 'discover' and rank = 1",
                'columns': {'recommended_product_id': ['product_id', 'string']},
            },
        ],
    }) }}
{% endmacro %}

{% macro declare_segments_module() %}
    {% set clustering = {
        'kind': 'segmentation', 'target': 'none', 'sources': ['order_lines', 'customers'],
        'calendar': {'history_key': 'order_lines' if regulars.has_input('order_lines') else 'customers'},
    } %}
    {{ return({
        'inputs': ['order_lines', 'customers', 'meter_readings'],
        'tables': [
            'customer_segments', 'load_shapes', 'segment_loadings', 'segment_moves', 'segment_outlook',
            'segment_profiles', 'segment_quality', 'segment_traits', 'segment_tree',
        ],
        'tasks': [
            dict(clustering, task='persona'),
            dict(clustering, task='density'),
            dict(clustering, task='load_shape', sources=['meter_readings'], calendar={'history_key': 'meter_readings'}),
        ],
        'fits': ['int_segment_fits'],
        'findings': ['int_segment_findings'],
        'customer_360': [
            {
                'model': 'customer_segments', 'where': "method = 'persona'",
                'columns': {'persona_id': ['segment_id', 'int'], 'persona': ['segment_name', 'string']},
            },
            {
                'model': 'customer_segments', 'where': "method = 'density' and is_primary",
                'columns': {'density_segment': ['segment_name', 'string']},
            },
            {
                'model': 'customer_segments', 'where': "method = 'load_shape'",
                'columns': {'load_shape': ['segment_name', 'string']},
            },
        ],
    }) }}
{% endmacro %}

{% macro declare_subscriptions_module() %}
    {{ return({
        'inputs': ['subscriptions'],
        'tables': [
            'cox_hazard_ratios', 'projected_survival', 'recurring_revenue', 'subscriber_survival',
            'subscription_base_value', 'subscription_retention', 'subscription_spells', 'subscription_value',
            'survival_curves', 'survival_metrics',
        ],
        'tasks': [
            regulars.get_subscription_churn_task(),
            {
                'task': 'survival', 'target': 'numeric', 'metric': 'concordance', 'detail': var('regulars_grace_days'),
                'sources': ['subscriptions', 'customers'], 'calendar': {'history_key': 'subscriptions'},
            },
            {
                'task': 'subscription_value', 'target': 'numeric', 'metric': 'squared_error', 'days': 36500,
                'detail': var('regulars_grace_days'), 'sources': ['subscriptions'],
                'calendar': {'history_key': 'subscriptions', 'cutoff_count': 1, 'windows_per_history': 3},
            },
        ],
        'fits': ['int_subscription_fits'],
        'numeric_backtests': ['int_subscription_fits'],
        'examples': ['int_subscription_examples'],
        'features': ['int_subscription_features'],
        'findings': ['int_subscription_findings'],
        'customer_360': [{'model': 'subscriber_survival', 'columns': {
            'subscribed_months': ['tenure_months', 'int'], 'stays_12_months': 'double',
        }}],
    }) }}
{% endmacro %}

{% macro declare_events_module() %}
    {{ return({
        'inputs': ['events'],
        'tables': ['activity_retention', 'ad_budget_split', 'event_funnel', 'propensity_tier_lift', 'propensity_tiers'],
        'tasks': regulars.get_propensity_tasks(),
        'examples': ['int_propensity_examples'],
        'features': ['int_event_features', 'int_event_favourites'],
        'findings': ['int_propensity_findings'],
        'customer_360': [{'model': 'propensity_tiers', 'columns': {'propensity_tier': ['tier', 'string']}}],
    }) }}
{% endmacro %}

{% macro declare_reviews_module() %}
    {{ return({
        'inputs': ['reviews'],
        'tables': ['review_aspect_sentiment', 'review_sentiment', 'sentiment_summary'],
        'features': ['int_review_features'],
        'tasks': [{
            'task': 'sentiment', 'target': 'numeric', 'metric': 'accuracy', 'sources': ['reviews'],
            'calendar': {'history_key': 'reviews'},
        }],
        'fits': ['int_sentiment_fits'],
        'numeric_backtests': ['int_sentiment_fits'],
        'findings': ['int_review_findings'],
        'customer_360': [{
            'model': 'sentiment_summary', 'where': "group_name = 'customer' and aspect = 'overall'", 'key': 'group_value',
            'columns': {'sentiment': 'double'},
        }],
    }) }}
{% endmacro %}

{% macro declare_campaigns_module() %}
    {{ return({
        'inputs': ['campaign_contacts'],
        'tables': [
            'bandit_allocation', 'bandit_assignments', 'campaign_audiences', 'campaign_balance', 'campaign_breakdown',
            'campaign_results', 'customer_best_offers', 'customer_uplift', 'segment_content', 'segment_send_advice',
            'swing_customers', 'uplift_curves', 'uplift_drivers', 'uplift_methods', 'uplift_quantiles',
        ],
        'tasks': [{
            'task': 'uplift', 'target': 'uplift', 'sources': ['campaign_contacts', 'customers', 'order_lines'],
            'calendar': {'history_key': 'campaign_contacts'},
        }],
        'fits': ['int_uplift_fits'],
        'grades': ['int_uplift_grades'],
        'findings': ['int_campaign_findings'],
    }) }}
{% endmacro %}

{% macro declare_actions_module() %}
    {{ return({
        'tables': [
            'action_history', 'action_results', 'experiment_assignments', 'experiment_plans', 'next_best_actions',
            'targeting_priorities',
        ],
        'customer_360': [
            {'model': 'int_customer_value_at_risk', 'columns': {'residual_value': 'double', 'value_at_risk': 'double'}},
            {'model': 'next_best_actions', 'columns': {'next_best_action': ['action', 'string'], 'expected_gain': 'double'}},
        ],
    }) }}
{% endmacro %}

{% macro declare_predictions_module() %}
    {{ return({
        'tables': [
            'predictions', 'account_predictions', 'account_prediction_reasons', 'backtest_predictions', 'churn_rules',
            'feature_importance', 'life_events', 'model_candidates', 'model_grades', 'model_metrics', 'model_registry',
            'prediction_calibration', 'prediction_history', 'prediction_lift', 'prediction_reasons', 'prediction_savings',
            'prediction_tasks', 'prediction_thresholds', 'product_signals', 'realised_accuracy', 'unscored_customers',
        ],
        'tasks': regulars.get_custom_tasks(),
        'features': ['int_custom_features'] if var('regulars_features') else [],
        'fits': ['int_classification_fits'],
        'examples': ['int_label_examples', 'int_custom_examples'],
        'findings': ['int_prediction_findings'],
    }) }}
{% endmacro %}
