{% set inputs = regulars.get_inputs().items() | selectattr('1.attributes') | list %}

-- Attributes are screened on a deterministic sample of each input, which bounds the cost.
with
{% for name, declaration in inputs %}
    sampled_{{ name }} as (
        select * from {{ ref('regulars', declaration.core_model) }}
        {{ declaration.attributes.sample_filter }}
        order by {{ regulars.get_sample_order(declaration.attributes.key) }}
        limit 20000
    ){{ ',' if not loop.last }}
{% endfor %}

{% for name, declaration in inputs %}
    {{ regulars.unpivot_attributes(name, 'sampled_' ~ name) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
