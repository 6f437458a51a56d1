with listed as (
    select * from {{ ref('regulars', 'stg_customers') }}
    where exclusion_reason is null
),

customer_ids as (
    select listed.customer_id
    from listed
    cross join {{ ref('regulars', 'settings') }} as settings
    where coalesce(listed.signed_up_at <= settings.as_of, true)
    {% for name, declaration in regulars.get_inputs().items() if declaration.core_model and name != 'customers' %}
        union
        select customer_id from {{ ref('regulars', declaration.core_model) }}
        where customer_id is not null
    {% endfor %}
),

consent as (
    select count(is_contactable) > 0 as is_recorded from listed
)

select
    customer_ids.customer_id,
    listed.account_id,
    listed.signed_up_at as signed_up_on,
    listed.acquisition_channel,
    {{ regulars.select_attribute_columns('customers', 'listed') }}
    -- If any row records consent, a null is_contactable means false.
    coalesce(listed.is_contactable, not consent.is_recorded) as is_contactable,
    listed.customer_id is not null as is_listed
from customer_ids
cross join consent
left join listed on customer_ids.customer_id = listed.customer_id
