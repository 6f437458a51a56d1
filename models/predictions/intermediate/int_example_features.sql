{% set feature_models = regulars.collect_declared('features') %}
{% set has_interests = regulars.is_module_enabled('events') and var('regulars_propensity_products') %}

with examples as (
    select
        examples.*,
        tasks.kind,
        case when examples.subject_level = 'customer' then examples.customer_id end as individual_id
    from {{ ref('regulars', 'int_sampled_examples') }} as examples
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on examples.task = tasks.task
),

behaviour as (
    select * from {{ ref('regulars', 'int_behaviour_features') }}
),

customers as (
    select * from {{ ref('regulars', 'int_customers') }}
),

outlook as (
    {{ regulars.select_optional('value', 'int_churn_outlook', {
        'task': 'string', 'customer_id': 'string', 'cutoff_date': 'date', 'probability_alive': 'double',
        'chance_of_silence': 'double', 'expected_purchases': 'double', 'lifetime_value': 'double',
        'seasonal_churn': 'double', 'season_weight': 'double',
    }) }}
),

baskets as (
    select
        task,
        customer_id,
        cutoff_date,
        array_agg(product_id) as product_ids
    from {{ ref('regulars', 'int_example_baskets') }}
    group by task, customer_id, cutoff_date
)

select
    examples.task,
    examples.customer_id,
    examples.cutoff_date,
    examples.outcome,
    examples.outcome is null as is_open,
    examples.weight,
    examples.history_days,
    examples.baseline_score,
    outlook.seasonal_churn,
    outlook.season_weight,
    {% for feature in regulars.get_feature_columns(ref('regulars', 'int_behaviour_features')) %}
        behaviour.{{ feature }},
    {% endfor %}
    {% for feature_model in feature_models + (['int_interest_features'] if has_interests else []) %}
        {% for feature in regulars.get_feature_columns(ref('regulars', feature_model)) %}
            {{ feature_model }}.{{ feature }},
        {% endfor %}
    {% endfor %}
    {% for attribute in regulars.get_used_attributes('customers') %}
        customers.{{ attribute.column_name }},
    {% endfor %}
    case
        when customers.signed_up_on <= examples.cutoff_date
            then {{ regulars.count_days('customers.signed_up_on', 'examples.cutoff_date') }}
    end as tenure__days_since_sign_up,
    {% for quantity in ['probability_alive', 'chance_of_silence', 'expected_purchases'] %}
        outlook.{{ quantity }} as outlook__{{ quantity }},
    {% endfor %}
    {% if regulars.is_module_enabled('subscriptions') %}
        case
            when examples.kind = 'subscription_churn' then int_subscription_features.yearly_amount
            else outlook.lifetime_value
        end
    {% else %}
        outlook.lifetime_value
    {% endif %}
        as value_at_stake,
    baskets.product_ids as basket__products
from examples
left join behaviour
    on
        examples.subject_level = behaviour.subject_level
        and examples.customer_id = behaviour.subject_id
        and examples.cutoff_date = behaviour.cutoff_date
left join outlook
    on
        examples.task = outlook.task
        and examples.customer_id = outlook.customer_id
        and examples.cutoff_date = outlook.cutoff_date
-- For propensity tasks, attributes of a customer who signed up after the cutoff would leak the outcome.
left join customers
    on
        examples.individual_id = customers.customer_id
        and (examples.kind <> 'propensity' or coalesce(customers.signed_up_on <= examples.cutoff_date, true))
{% for feature_model in feature_models %}
    left join {{ ref('regulars', feature_model) }} as {{ feature_model }}
        on examples.individual_id = {{ feature_model }}.customer_id and examples.cutoff_date = {{ feature_model }}.cutoff_date
{% endfor %}
{% if has_interests %}
    left join {{ ref('regulars', 'int_interest_features') }} as int_interest_features
        on
            examples.task = int_interest_features.task
            and examples.customer_id = int_interest_features.customer_id
            and examples.cutoff_date = int_interest_features.cutoff_date
{% endif %}
left join baskets
    on
        examples.task = baskets.task
        and examples.customer_id = baskets.customer_id
        and examples.cutoff_date = baskets.cutoff_date
