{#- Stops the build, before any model runs, with every unknown or invalid setting. -#}
{% macro check_settings() %}
    {% if execute %}
        {% set rules, errors = regulars.get_setting_rules(), [] %}
        {% set project_vars = adapter.config.vars.to_dict() %}
        {% set names = project_vars | list + project_vars.get('regulars', {}) | list + adapter.config.cli_vars | list %}
        {% for name in names | unique(case_sensitive=true) if name not in rules and modules.re.match('(?i)regulars?[-_]', name) %}
            {% do errors.append(regulars.describe_unknown_name('The setting ' ~ name, name, rules)) %}
        {% endfor %}
        {% for name, rule in rules.items() %}
            {% do errors.extend(regulars.find_setting_errors(name, var(name), rule)) %}
        {% endfor %}
        {% do regulars.raise_error(errors | join('\n')) if errors %}
    {% endif %}
{% endmacro %}

{#- A message that suggests the entry of `valid_names` with the least edit distance from `name`. -#}
{% macro describe_unknown_name(subject, name, valid_names) %}
    {% set query %}
        select name from ({{ regulars.select_rows({'name': 'string'}, valid_names | batch(1) | list) }}) as valid_names
        order by levenshtein(name, lower({{ regulars.quote_literal(name) }})), name
        limit 1
    {% endset %}
    {{ return(subject ~ ' does not exist. Did you mean ' ~ run_query(query).rows[0][0] ~ '?') }}
{% endmacro %}

{#- The error messages for `value` and its nested values. `path` is its name in messages. -#}
{% macro find_setting_errors(path, value, rule) %}
    {% if (value is none and rule.is_optional) or (value is string and rule.may_be_text) %}
        {{ return([]) }}
    {% endif %}
    {% set expected, errors = regulars.get_unmet_expectation(value, rule), [] %}
    {% if expected %}
        {% do errors.append('The setting ' ~ path ~ ' must be ' ~ expected ~ '. It is ' ~ value ~ '.') %}
    {% elif rule.type == 'list' %}
        {% for item in value %}
            {% do errors.extend(regulars.find_setting_errors(path ~ '[' ~ loop.index ~ ']', item, rule.each)) %}
        {% endfor %}
    {% elif rule.type == 'mapping' %}
        {% for key, item in value.items() %}
            {% if 'keys' in rule and key not in rule['keys'] %}
                {% do errors.append(regulars.describe_unknown_name('The setting ' ~ path ~ '.' ~ key, key, rule['keys'])) %}
            {% else %}
                {% do errors.extend(regulars.find_setting_errors(path ~ '.' ~ key, item, rule.each or rule['keys'][key])) %}
            {% endif %}
        {% endfor %}
        {% for key in rule.needs if key not in value %}
            {% do errors.append('The setting ' ~ path ~ ' needs `' ~ key ~ '`.') %}
        {% endfor %}
    {% endif %}
    {{ return(errors) }}
{% endmacro %}

{#- A description of what `rule` expects, or none if `value` satisfies it. -#}
{% macro get_unmet_expectation(value, rule) %}
    {% set is_list = value is sequence and value is not string and value is not mapping %}
    {% if rule.type in ('integer', 'number') %}
        {% set pattern = '[0-9]+' if rule.type == 'integer' else '-?[0-9]+([.][0-9]+)?(e[-+]?[0-9]+)?' %}
        {% set is_valid = modules.re.fullmatch(pattern, value | string) and rule.min <= value | float <= rule.max %}
        {% set description = ('a whole number' if rule.type == 'integer' else 'a number') ~ ' from %g to %g' % (rule.min, rule.max) %}
    {% elif rule.type == 'date' %}
        {% set is_valid = modules.re.fullmatch('[0-9]{4}-[0-9]{2}-[0-9]{2}', value | string)
            and run_query("select try_cast('" ~ value ~ "' as date) is not null").rows[0][0] %}
        {% set description = 'a date written as YYYY-MM-DD' %}
    {% elif rule.type == 'time_zone' %}
        {% set is_valid = value in modules.pytz.all_timezones_set %}
        {% set description = 'the name of a time zone, such as Europe/London' %}
    {% elif rule.type == 'list' %}
        {% set is_valid = is_list and value | length == rule.get('length', value | length) %}
        {% set description = 'a list' ~ (' of ' ~ rule.length ~ ' values' if rule.length else '') %}
    {% elif rule.type == 'text' %}
        {% set is_valid = value in rule.choices if rule.choices else not (is_list or value is mapping or value is none) %}
        {% set description = 'one of ' ~ rule.choices if rule.choices else 'text' %}
    {% else %}
        {% set is_valid = (value is mapping) if rule.type == 'mapping' else (value is boolean) %}
        {% set description = 'a mapping' if rule.type == 'mapping' else 'true or false' %}
    {% endif %}
    {{ return(none if is_valid else description) }}
{% endmacro %}
