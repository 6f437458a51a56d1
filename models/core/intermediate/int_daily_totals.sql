{% set histories = [
    ("'order_lines'", 'customer_days', 'active_on', 'purchases', 'revenue + refunded'),
    ("'customers'", 'int_customers', 'signed_up_on', 'case when is_listed then 1 else 0 end', '0'),
    ("'subscriptions'", 'int_subscriptions', 'started_on', '1', '0'),
    ("'subscriptions'", 'int_subscriptions', "coalesce(ended_on, date '9000-01-01')", '0', '1'),
    ("'events'", 'int_first_events', 'first_seen_on', '1', '0'),
    ("'reviews'", 'int_reviews', 'written_on', '1', 'rating'),
    ("'meter_readings'", 'int_meter_readings', 'read_on', '1', 'abs(usage)'),
    ("'labels:' || task", 'int_labels', 'labelled_as_of', '1', 'case when outcome then 1 end'),
    ("'campaign_contacts:' || campaign_id", 'int_contacts', 'sent_on', '1', 'case when converted then 1 end'),
] %}

-- Two totals per history and day, by which the lifecycle notices that a champion's training history has changed or
-- doubled. Undated rows count as past.
{% for history_key, model_name, day, row_count, amount in histories %}
    select
        {{ history_key }} as history_key,
        coalesce({{ day }}, date '1900-01-01') as activity_date,
        cast(sum({{ row_count }}) as double) as row_count,
        coalesce({{ regulars.sum_exactly(amount) }}, 0) as amount
    from {{ ref('regulars', model_name) }}
    group by 1, 2
    {{ 'union all' if not loop.last }}
{% endfor %}
