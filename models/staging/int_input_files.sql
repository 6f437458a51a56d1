{% set rows = [] %}
{% for name, declaration in regulars.get_inputs().items() if execute and regulars.has_input(name) %}
    {% set spec = regulars.get_input_spec(name) %}
    {% set column_names, required_names = [], [] %}
    {% set mappings = spec.get('columns') or {} %}
    {% for column in regulars.get_column_kinds(name) | list + mappings | list if mappings.get(column, column) is not none %}
        {#- A mapping is a column name or SQL, so both the whole text and each identifier in it may be a header. -#}
        {% set text = mappings.get(column, column) | string %}
        {% set names = [text] + regulars.find_identifiers(text) | list %}
        {% do column_names.extend(names) %}
        {% do required_names.extend(names) if column in declaration.required %}
    {% endfor %}
    {% do rows.append([name, tojson({
        'location': spec['from'],
        'column_names': column_names,
        'required_names': required_names,
        'encoding': spec.get('encoding'),
        'sheets': [spec.sheet] if spec.sheet is string else spec.sheet or [],
    })]) if regulars.get_source_type(spec['from']) == 'file' %}
{% endfor %}

{{ regulars.select_rows({'input': 'string', 'options': 'string'}, rows) }}
