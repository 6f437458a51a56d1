{#- One declaration per input. Only `required` and `optional` must be present.

    required, optional   {column: kind}. A kind is id, text, boolean, number, money, date or timestamp.
    exclusions           {reason: condition}. The first true condition excludes the row, and data_report counts it
                         under that reason; int_row_count_findings holds each reason's message.
    checks               {condition: message}. A usable row that meets the condition stops the build. `{column}` in
                         the message is replaced with the row's value.
    unique_key           Columns whose values must not repeat among usable rows.
    is_deduplicated      Identical rows collapse into one, whose `row_count` is their number.
    date_column          Rows dated after the as-of date are not used.
    allows_early_dates   date_column may precede 1950.
    as_of_role           `activity`: date_column can set the default as-of date. `fallback`: only without any activity.
    core_model           The model in models/core that supplies the input's customers and attributes.
    attributes           Present if undeclared columns are kept as attributes:
                           key            the column that identifies a row of core_model
                           columns        declared columns that are attributes too
                           outcomes       declared columns whose SQL operands must not become attributes
                           sample_filter  a clause that selects the rows of core_model to screen
                           is_model_only  left out of int_attribute_values, and so of reports
    has_demo             The seed demo_<input> exists. -#}
{% macro get_inputs() %}
    {{ return({
        'order_lines': {
            'required': {'customer_id': 'id', 'ordered_at': 'date', 'amount': 'money'},
            'optional': {'order_id': 'id', 'product_id': 'id', 'quantity': 'money', 'cost': 'money'},
            'exclusions': {'no_date': 'ordered_at is null', 'no_amount': 'amount is null', 'no_customer': 'customer_id is null'},
            'date_column': 'ordered_at',
            'as_of_role': 'activity',
            'core_model': 'customer_days',
            'has_demo': true,
        },
        'customers': {
            'required': {'customer_id': 'id'},
            'optional': {
                'account_id': 'id', 'signed_up_at': 'date', 'acquisition_channel': 'text', 'is_contactable': 'boolean',
            },
            'exclusions': {'no_customer': 'customer_id is null'},
            'unique_key': ['customer_id'],
            'is_deduplicated': true,
            'date_column': 'signed_up_at',
            'allows_early_dates': true,
            'as_of_role': 'fallback',
            'core_model': 'int_customers',
            'attributes': {'key': 'customer_id', 'columns': ['acquisition_channel'], 'sample_filter': 'where is_listed'},
            'has_demo': true,
        },
        'products': {
            'required': {'product_id': 'id'},
            'optional': {
                'product_name': 'text', 'category': 'text', 'price': 'money',
                'is_available': 'boolean', 'is_sensitive': 'boolean',
            },
            'exclusions': {'no_product': 'product_id is null'},
            'unique_key': ['product_id'],
            'is_deduplicated': true,
            'has_demo': true,
        },
        'subscriptions': {
            'required': {'customer_id': 'id', 'started_at': 'date', 'ended_at': 'date'},
            'optional': {'subscription_id': 'id', 'plan': 'text', 'amount': 'money', 'billing_months': 'number'},
            'exclusions': {'no_customer': 'customer_id is null', 'no_date': 'started_at is null'},
            'checks': {
                'ended_at < started_at':
                    'the subscription of customer {customer_id} ends on {ended_at}, before its start on {started_at}',
                'billing_months < 1 or billing_months > 120 or billing_months <> floor(billing_months)':
                    'billing_months holds {billing_months}, which is not a whole number from 1 to 120',
                'amount < 0': 'amount holds {amount}, which is negative',
            },
            'is_deduplicated': true,
            'date_column': 'started_at',
            'as_of_role': 'activity',
            'core_model': 'int_subscriptions',
            'attributes': {
                'key': 'row_key',
                'columns': ['plan'],
                'outcomes': ['started_at', 'ended_at'],
                'sample_filter': 'qualify row_number() over (partition by customer_id order by row_key desc) = 1',
            },
            'has_demo': true,
        },
        'events': {
            'required': {'customer_id': 'id', 'occurred_at': 'timestamp', 'event_name': 'text'},
            'optional': {'anonymous_id': 'id', 'session_id': 'id', 'product_id': 'id'},
            'exclusions': {
                'no_customer': 'customer_id is null and anonymous_id is null',
                'no_date': 'occurred_at is null',
                'no_event': 'event_name is null',
            },
            'date_column': 'occurred_at',
            'as_of_role': 'activity',
            'core_model': 'int_first_events',
            'attributes': {'key': 'customer_id', 'is_model_only': true},
            'has_demo': true,
        },
        'campaign_contacts': {
            'required': {
                'campaign_id': 'id', 'customer_id': 'id', 'variant': 'id', 'is_control': 'boolean', 'converted': 'boolean',
            },
            'optional': {
                'sent_at': 'timestamp', 'revenue': 'money', 'cost': 'money', 'audience': 'text',
                'assignment_probability': 'number',
            },
            'exclusions': {
                'no_customer': 'customer_id is null',
                'no_arm': 'campaign_id is null or is_control is null or (variant is null and not is_control)',
            },
            'checks': {
                'assignment_probability <= 0 or assignment_probability > 1':
                    'assignment_probability holds {assignment_probability}, which is not above 0 and at most 1',
            },
            'is_deduplicated': true,
            'date_column': 'sent_at',
            'as_of_role': 'activity',
            'core_model': 'int_contacts',
            'attributes': {'key': 'row_key', 'outcomes': ['variant', 'is_control', 'converted', 'revenue', 'cost']},
            'has_demo': true,
        },
        'reviews': {
            'required': {'review_id': 'id', 'review_text': 'text'},
            'optional': {'customer_id': 'id', 'product_id': 'id', 'written_at': 'date', 'rating': 'number'},
            'exclusions': {'no_review': 'review_id is null'},
            'checks': {
                'rating < 1 or rating > 5': 'rating holds {rating}, which is not from 1 to 5',
                'length(review_text) > 100000': 'review {review_id} is longer than the limit of 100,000 characters',
            },
            'unique_key': ['review_id'],
            'is_deduplicated': true,
            'date_column': 'written_at',
            'as_of_role': 'activity',
            'core_model': 'int_reviews',
            'has_demo': true,
        },
        'meter_readings': {
            'required': {'customer_id': 'id', 'read_at': 'timestamp', 'usage': 'money'},
            'optional': {},
            'exclusions': {'no_customer': 'customer_id is null', 'no_date': 'read_at is null', 'no_usage': 'usage is null'},
            'date_column': 'read_at',
            'as_of_role': 'activity',
            'core_model': 'int_meter_readings',
            'has_demo': true,
        },
        'labels': {
            'required': {'task': 'text', 'customer_id': 'id', 'outcome': 'boolean'},
            'optional': {'labelled_as_of': 'date'},
            'exclusions': {'no_task': 'task is null', 'no_customer': 'customer_id is null', 'no_outcome': 'outcome is null'},
            'unique_key': ['task', 'customer_id', 'labelled_as_of'],
            'is_deduplicated': true,
            'date_column': 'labelled_as_of',
            'allows_early_dates': true,
            'as_of_role': 'fallback',
            'core_model': 'int_labels',
        },
        'marketing_spend': {
            'required': {'acquisition_channel': 'text', 'spent_on': 'date', 'amount': 'money'},
            'optional': {},
            'exclusions': {
                'no_date': 'spent_on is null', 'no_amount': 'amount is null', 'no_channel': 'acquisition_channel is null',
            },
            'date_column': 'spent_on',
            'has_demo': true,
        },
    }) }}
{% endmacro %}

{% macro get_column_kinds(input_name) %}
    {% set declaration = regulars.get_inputs()[input_name] %}
    {{ return(dict(declaration.required, **declaration.optional)) }}
{% endmacro %}

{% macro get_sql_type(kind) -%}
    {{ {'id': 'string', 'text': 'string', 'number': 'double', 'money': 'decimal(18, 6)'}.get(kind, kind) }}
{%- endmacro %}
