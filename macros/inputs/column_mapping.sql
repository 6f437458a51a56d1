{#- The source column that equals `name` apart from letter case and punctuation, or none. -#}
{% macro find_column(input_name, name, source_columns) %}
    {% set matches = [] %}
    {% for column in source_columns if regulars.normalize_name(column) == regulars.normalize_name(name) %}
        {% do matches.append(column) %}
    {% endfor %}
    {% if matches | length > 1 and name not in matches %}
        {{ regulars.raise_input_error(input_name, '"' ~ name ~ '" is ambiguous, because it matches the columns '
            ~ matches | join(' and ') ~ '. Name one of them exactly under `columns`.') }}
    {% endif %}
    {{ return(name if name in matches else matches[0] if matches else none) }}
{% endmacro %}

{% macro normalize_name(name) %}
    {{ return(modules.re.sub('[\\W_]+', '', name | lower)) }}
{% endmacro %}

{#- The identifiers in `sql_text`, as {lower-case name: whether it is used as a number}. An identifier is used as a
    number next to an arithmetic operator, in abs() or round(), in a comparison with a number, or before `, 0)`. -#}
{% macro find_identifiers(sql_text) %}
    {% set prefix = '([-+*/]\\s*|(?:abs|round)\\(\\s*)?' %}
    {% set name = '(?:"((?:[^"]|"")+)"|`([^`]+)`|(?!(?:abs|round)\\()(\\w+))' %}
    {% set suffix = '(?=(\\s*(?:[-+*/]|(?:[<>=!]+|between)\\s*-?[0-9]|,\\s*0\\s*\\)))?)' %}
    {% set identifiers = {} %}
    {% for match in modules.re.findall("(?i)'[^']*'|" ~ prefix ~ name ~ suffix, sql_text) if match[1:4] | join %}
        {% set identifier = match[1:4] | join | replace('""', '"') | lower %}
        {% do identifiers.update({identifier: identifiers.get(identifier) or (match[0] ~ match[4]) != ''}) %}
    {% endfor %}
    {{ return(identifiers) }}
{% endmacro %}

{#- Resolves the `columns` entry `name: text` to {'column': source column} or {'sql': expression}. -#}
{% macro resolve_mapping(input_name, name, text, source_columns) %}
    {% set is_words = modules.re.fullmatch('[\\w ]+', text) %}
    {% set is_name = is_words or (text | lower) in source_columns | map('lower') %}
    {% set column = regulars.find_column(input_name, text, source_columns) if is_name else none %}
    {% if column is none and is_words and not modules.re.search('(?i)^([0-9]+|true|false|null)$|^(not|case) | (is|and|or) ', text) %}
        {{ regulars.raise_input_error(input_name, name ~ ' is mapped to the column "' ~ text
            ~ '", which is missing. The input has: ' ~ source_columns | join(', ') ~ '. Correct it under `columns`.') }}
    {% endif %}
    {{ return({'sql': text} if column is none else {'column': column}) }}
{% endmacro %}

{#- The declared columns that the source has, then its attributes: a list of {name, label, kind, column or sql}. -#}
{% macro map_fields(input_name, raw_columns) %}
    {% set source_columns = raw_columns | reject('eq', 'regulars_row_kind') | list %}
    {% set mappings = regulars.get_input_spec(input_name).get('columns') or {} %}
    {% set fields = [] %}
    {% for name, kind in regulars.get_column_kinds(input_name).items() %}
        {% set origin = regulars.resolve_mapping(input_name, name, mappings[name] | string, source_columns)
            if mappings.get(name) is not none
            else {'column': none if name in mappings else regulars.find_column(input_name, name, source_columns)} %}
        {% if origin.sql or origin.column %}
            {% do fields.append(dict(origin, name=name, label=name, kind=kind)) %}
        {% elif name in regulars.get_inputs()[input_name].required %}
            {{ regulars.raise_input_error(input_name, 'the required column ' ~ name ~ ' is missing. The input has: '
                ~ source_columns | join(', ') ~ '. Say which one to use, as in regulars_' ~ input_name
                ~ ': {from: ..., columns: {' ~ name ~ ': YourColumn}}.') }}
        {% endif %}
    {% endfor %}
    {{ return(fields + regulars.map_attribute_fields(input_name, fields, mappings, source_columns)) }}
{% endmacro %}

{#- Attributes get generated column names, so that a source's column name never has to be a valid identifier. -#}
{% macro map_attribute_fields(input_name, declared_fields, mappings, source_columns) %}
    {% set declaration = regulars.get_inputs()[input_name].attributes or return([]) %}
    {% set kinds, origins, fields = regulars.get_column_kinds(input_name), {}, [] %}
    {% for field in declared_fields if field.name in declaration.columns %}
        {% do origins.update({field.name: field}) %}
    {% endfor %}
    {% for label, text in mappings.items() if label not in kinds and text is not none %}
        {% do origins.update({label | string: regulars.resolve_mapping(input_name, label, text | string, source_columns)}) %}
    {% endfor %}
    {% set reserved = (declared_fields + origins.values() | list) | map(attribute='column') | list + mappings | list + kinds | list %}
    {% set outcome_sql = declared_fields | selectattr('name', 'in', declaration.outcomes) | map(attribute='sql') | join(' ') %}
    {% set outcome_operands = regulars.find_identifiers(outcome_sql) %}
    {% for column in source_columns if column not in reserved and column | lower not in outcome_operands %}
        {% do origins.update({column: {'column': column}}) %}
    {% endfor %}
    {% if origins | length > 300 %}
        {{ regulars.raise_input_error(input_name, 'it has ' ~ origins | length ~ ' attribute columns; the limit is 300. '
            ~ 'Select fewer columns in a model, and pass its ref.') }}
    {% endif %}
    {% for label in origins | sort %}
        {% set slug = modules.re.sub('[^a-z0-9]+', '_', label | lower)[:40] %}
        {% set prefix = 'attribute__' ~ ('' if input_name == 'customers' else input_name ~ '__') %}
        {% set name = prefix ~ slug ~ ('' if slug == label else '_' ~ local_md5(label)[:6]) %}
        {% do fields.append(dict(origins[label], name=name, label=label, kind=origins[label].kind or 'attribute')) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}
