{{ regulars.configure_model('events') }}

with history as (
    select
        examples.task,
        examples.customer_id,
        examples.cutoff_date,
        products.is_substitute,
        events.role,
        {{ regulars.count_days('events.occurred_on', 'examples.cutoff_date') }} as age
    from {{ ref('regulars', 'int_identified_events') }} as events
    inner join {{ ref('regulars', 'int_propensity_products') }} as products on events.product_id = products.product_id
    inner join {{ ref('regulars', 'int_sampled_examples') }} as examples
        on
            products.task = examples.task
            and events.subject_id = examples.customer_id
            and {{ regulars.is_known_activity('events', 'examples.cutoff_date') }}
)

select
    task,
    customer_id,
    {% for topic, condition in [('interest', 'not is_substitute'), ('substitutes', 'is_substitute')] %}
        cast(count(*) filter (where {{ condition }}) as int) as {{ topic }}__count,
        min(age) filter (where {{ condition }}) as {{ topic }}__days_since,
        {% for role in ['view', 'cart', 'purchase'] %}
            cast(count(*) filter (where {{ condition }} and role = '{{ role }}') as int) as {{ topic }}__{{ role }}s,
        {% endfor %}
    {% endfor %}
    cutoff_date
from history
group by task, customer_id, cutoff_date
