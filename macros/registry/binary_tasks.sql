{#- The binary tasks that the settings ask for. Each mapping, less its `calendar`, is hashed into the definition_key that
    stored predictions carry, so changing a key or a text here stops those predictions from being evaluated. -#}

{#- Up to 16 training cutoffs, a third of the outcome period apart. -#}
{% macro get_training_calendar(history_key) %}
    {{ return(dict({'history_key': history_key, 'cutoff_count': 16, 'steps_per_horizon': 3, 'min_step_days': 7}, **kwargs)) }}
{% endmacro %}

{% macro get_purchase_tasks() %}
    {% set calendar = regulars.get_training_calendar('order_lines') %}
    {% set churn = {
        'kind': 'churn', 'days': var('regulars_churn_days'), 'lead_days': var('regulars_churn_lead_days'),
        'rule': 'days since the last purchase', 'rule_topic': 'recency', 'calendar': calendar,
    } %}
    {% set tasks = [dict(churn, task='churn'), dict(churn, task='account_churn', subject_level='account')] %}
    {% set first_purchase = {'rule': 'number of purchases so far', 'rule_topic': 'frequency', 'calendar': calendar} %}
    {% for name in var('regulars_upsell') | unique %}
        {% do tasks.append(dict(
            first_purchase, task='upsell:' ~ name, kind='upsell', days=var('regulars_upsell_days'), targets=[name]
        )) %}
    {% endfor %}
    {% for name, event in regulars.get_mapping_setting('regulars_life_events').items() %}
        {% do tasks.append(dict(
            first_purchase, task='life_event:' ~ name, kind='life_event', targets=event.markers,
            days=event.get('days', 150), lead_days=event.get('lead_days', 30)
        )) %}
    {% endfor %}
    {{ return(tasks) }}
{% endmacro %}

{% macro get_vip_task() %}
    {{ return({
        'task': 'vip', 'kind': 'vip', 'days': var('regulars_vip_prediction_days'),
        'rule': 'spend in the learning period', 'rule_topic': 'spend',
        'detail': [var('regulars_vip_learning_days'), var('regulars_vip_amount')],
        'calendar': {'history_key': 'order_lines'},
    }) }}
{% endmacro %}

{% macro get_subscription_churn_task() %}
    {{ return({
        'task': 'subscription_churn', 'kind': 'subscription_churn', 'days': var('regulars_churn_days'),
        'lead_days': var('regulars_churn_lead_days'), 'rule': 'newest first, of those due to renew',
        'rule_topic': 'renewal', 'detail': [var('regulars_grace_days')],
        'calendar': regulars.get_training_calendar('subscriptions'),
    }) }}
{% endmacro %}

{% macro get_propensity_tasks() %}
    {% set propensity = {
        'kind': 'propensity', 'days': var('regulars_propensity_days'), 'rule': 'item views / recency',
        'rule_topic': 'views', 'detail': [
            var('regulars_propensity_history_days'), var('regulars_substitutes'), regulars.get_funnel_events(),
        ],
        'calendar': regulars.get_training_calendar('events', min_step_days=1, windows_per_history=4),
    } %}
    {% set tasks = [dict(propensity, task='purchase_propensity')] %}
    {% for name in var('regulars_propensity_products') | unique %}
        {% do tasks.append(dict(propensity, task='purchase_propensity:' ~ name, targets=[name])) %}
    {% endfor %}
    {{ return(tasks) }}
{% endmacro %}

{% macro get_custom_tasks() %}
    {% set tasks = [] %}
    {% for name, definition in regulars.get_mapping_setting('regulars_tasks').items() %}
        {% do tasks.append({
            'task': name, 'kind': 'own', 'days': definition.days, 'rule': 'baseline_score', 'rule_topic': 'rule',
            'detail': [definition['from'], regulars.get_model_checksum(definition['from'])],
            'calendar': regulars.get_training_calendar('order_lines'),
        }) %}
    {% endfor %}
    {{ return(tasks) }}
{% endmacro %}
