{#- What each setting may hold. The defaults are in dbt_project.yml. A rule has a `type`, and may have `min` and
    `max`, `choices`, the `keys` of a mapping with those that it `needs`, or a rule for `each` item or value. -#}
{% macro get_setting_rules() %}
    {% set text = {'type': 'text'} %}
    {% set names = {'type': 'list', 'each': text} %}
    {% set days = {'type': 'integer', 'min': 1, 'max': 3650} %}
    {% set lead_days = {'type': 'integer', 'min': 0, 'max': 3650} %}
    {% set money = {'type': 'number', 'min': 0, 'max': 1e11} %}
    {% set share = {'type': 'number', 'min': 0, 'max': 1} %}
    {% set cut_points = {'type': 'list', 'length': 4, 'each': {'type': 'number', 'min': -1e11, 'max': 1e11}} %}
    {% set rules = {
        'regulars_as_of': {'type': 'date', 'is_optional': true},
        'regulars_time_zone': {'type': 'time_zone'},
        'regulars_include_attributes': names,
        'regulars_exclude_attributes': names,
        'regulars_rfm_cut_points': {
            'type': 'mapping', 'keys': {'recency': cut_points, 'frequency': cut_points, 'monetary': cut_points},
        },
        'regulars_cohort_periods': {'type': 'integer', 'min': 1, 'max': 20000},
        'regulars_cohort_channels': {'type': 'integer', 'min': 1, 'max': 1000},
        'regulars_neighbour_count': {'type': 'integer', 'min': 1, 'max': 10000},
        'regulars_recommendation_count': {'type': 'integer', 'min': 1, 'max': 10000},
        'regulars_recommendation_days': days,
        'regulars_audience_count': {'type': 'integer', 'min': 1, 'max': 100000},
        'regulars_excluded_products': names,
        'regulars_category_cap': {'type': 'integer', 'min': 1, 'max': 10000, 'is_optional': true},
        'regulars_repeat_damping': dict(share, is_optional=true),
        'regulars_allow_sensitive_products': {'type': 'boolean'},
        'regulars_vip_learning_days': days,
        'regulars_vip_prediction_days': days,
        'regulars_vip_amount': {'type': 'number', 'min': 0.01, 'max': 1e11, 'is_optional': true},
        'regulars_vip_weights': {'type': 'mapping', 'each': money},
        'regulars_vip_threshold': {'type': 'number', 'min': 0, 'max': 10, 'is_optional': true},
        'regulars_segment_features': names,
        'regulars_persona_count': {'type': 'integer', 'min': 2, 'max': 50, 'is_optional': true},
        'regulars_load_shape_count': {'type': 'integer', 'min': 2, 'max': 50, 'is_optional': true},
        'regulars_density_count': {'type': 'integer', 'min': 2, 'max': 200},
        'regulars_density_rotation': {'type': 'boolean'},
        'regulars_density_p': {'type': 'number', 'min': 0.1, 'max': 4, 'is_optional': true},
        'regulars_density_epsilon': {'type': 'number', 'min': 1e-6, 'max': 1e9, 'is_optional': true},
        'regulars_campaign_segment': dict(text, is_optional=true),
        'regulars_modelled_campaigns': {'type': 'integer', 'min': 1, 'max': 100},
        'regulars_retention_campaigns': names,
        'regulars_bandit': {'type': 'text', 'choices': ['epsilon', 'thompson']},
        'regulars_experiments': {'type': 'mapping', 'each': {'type': 'mapping', 'needs': ['variants'], 'keys': {
            'variants': names, 'holdout_share': share, 'segment': text, 'base_rate': share, 'smallest_uplift': share,
        }}},
        'regulars_holdout_share': share,
        'regulars_action_budget': dict(money, is_optional=true),
        'regulars_action_days': days,
        'regulars_ad_budget': dict(money, is_optional=true),
        'regulars_publish_dir': dict(text, is_optional=true),
        'regulars_semantic_layer': {'type': 'boolean', 'is_optional': true},
        'regulars_seeds': {'type': 'mapping', 'keys': {'rfm_segments': text, 'review_aspects': text, 'actions': text}},
        'regulars_value_days': days,
        'regulars_lifetime_years': {'type': 'number', 'min': 0.1, 'max': 50},
        'regulars_discount_rate': share,
        'regulars_grace_days': lead_days,
        'regulars_propensity_history_days': days,
        'regulars_propensity_days': days,
        'regulars_propensity_products': names,
        'regulars_substitutes': {'type': 'mapping', 'each': names},
        'regulars_view_event': text,
        'regulars_cart_event': text,
        'regulars_checkout_event': text,
        'regulars_purchase_event': text,
        'regulars_session_minutes': {'type': 'integer', 'min': 1, 'max': 1440},
        'regulars_sentiment_model': dict(text, is_optional=true),
        'regulars_churn_days': days,
        'regulars_churn_lead_days': lead_days,
        'regulars_upsell': names,
        'regulars_upsell_days': days,
        'regulars_life_events': {'type': 'mapping', 'each': {
            'type': 'mapping', 'needs': ['markers'], 'keys': {'markers': names, 'lead_days': lead_days, 'days': days},
        }},
        'regulars_label_days': lead_days,
        'regulars_tasks': {'type': 'mapping', 'each': {
            'type': 'mapping', 'needs': ['from', 'days'], 'keys': {'from': text, 'days': days},
        }},
        'regulars_features': {'type': 'mapping', 'each': text},
        'regulars_sensitive_tasks': names,
        'regulars_show_sensitive_tasks': {'type': 'boolean'},
        'regulars_loss_cost': dict(money, is_optional=true),
        'regulars_action_cost': dict(money, is_optional=true),
        'regulars_action_success_rate': dict(share, is_optional=true),
        'regulars_task_costs': {'type': 'mapping', 'each': {
            'type': 'mapping', 'keys': {'loss_cost': money, 'action_cost': money, 'action_success_rate': share},
        }},
        'regulars_training_rows': {'type': 'integer', 'min': 500, 'max': 1000000},
        'regulars_retrain_days': days,
        'regulars_drift_limit': {'type': 'number', 'min': 0, 'max': 100},
    } %}
    {% for name, declaration in regulars.get_inputs().items() %}
        {% set origin = {'type': 'text', 'is_optional': true} %}
        {% set columns = {'each': origin} if declaration.attributes
            else {'keys': {}.fromkeys(regulars.get_column_kinds(name), origin)} %}
        {% do rules.update({'regulars_' ~ name: {'type': 'mapping', 'is_optional': true, 'may_be_text': true, 'keys': {
            'from': text,
            'columns': dict(columns, type='mapping'),
            'where': text,
            'date_order': {'type': 'text', 'choices': ['dmy', 'mdy', 'ymd']},
            'encoding': text,
            'sheet': dict(names, may_be_text=true),
            'decimal_mark': {'type': 'text', 'choices': ['.', ',']},
        }}}) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}
