{{ regulars.configure_model('value_parameters') }}

{{ regulars.select_rows({
    'model': 'string', 'parameter': 'string', 'value': 'double', 'unit': 'string', 'billing_months': 'int',
}, []) }}
{% if regulars.is_module_enabled('value') %}
    union all
    select
        model,
        parameter,
        value,
        case parameter when 'alpha' then 'weeks' when 'gamma' then 'money' else 'none' end as unit,
        null as billing_months
    from ({{ regulars.select_report_items('int_value_fits', 'parameters') }}) as parameters
{% endif %}
{% for parameter in ['alpha', 'beta'] if regulars.is_module_enabled('subscriptions') %}
    union all
    select
        case
            when row_number() over (order by subscribers desc, billing_months asc) = 1 then 'sbg'
            else 'sbg:' || billing_months
        end as model,
        '{{ parameter }}' as parameter,
        {{ parameter }} as value,
        'none' as unit,
        billing_months
    from ({{ regulars.select_report_items('int_subscription_fits', 'cycles') }}) as cycles
{% endfor %}
