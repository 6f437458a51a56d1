{{ config(materialized='view') }}

{% for name, declaration in regulars.get_inputs().items()
    if declaration.attributes and not declaration.attributes.is_model_only %}
    {{ regulars.unpivot_attributes(name) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
