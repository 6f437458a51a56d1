{#- An input's declared columns and attributes, mapped and typed. No row is dropped. Further columns:
      exclusion_reason       why the row is not used; null for a usable row
      parse_error            a declared column's value that does not parse, which stops the build
      attribute_parse_error  a numeric attribute's value that does not parse, which counts as null
      row_count              the number of source rows that the row stands for -#}
{% macro read_input(input_name) %}
    {% set raw, declaration = ref('regulars', 'raw_' ~ input_name), regulars.get_inputs()[input_name] %}
    {% set columns = {} %}
    {% if execute and regulars.has_input(input_name) and load_relation(raw) %}
        {% if not flags.EMPTY and not run_query('select 1 from ' ~ raw ~ ' limit 1').rows %}
            {{ regulars.raise_error('regulars_' ~ input_name ~ ' is empty: ' ~ regulars.get_input_spec(input_name)['from']
                ~ ' has no rows. Point it at data, or remove the setting.') }}
        {% endif %}
        {% set source_families = regulars.get_column_families('select * from ' ~ raw) %}
        {% set fields = regulars.map_fields(input_name, source_families) %}
        {% set mapped = regulars.select_mapped_rows(input_name, raw, source_families, fields) %}
        {% set families = regulars.get_column_families(mapped) %}
        {% for field in fields %}
            {% set origin = field.column or field.sql %}
            {% set label = field.label if origin == field.label else field.label ~ ' (' ~ origin ~ ')' %}
            {% set parsed = regulars.parse_column(input_name, mapped, field.name, families[field.name], field.kind, label) %}
            {% set is_category = field.kind == 'attribute' or field.label in ['acquisition_channel', 'category', 'plan', 'variant', 'audience'] %}
            {% if is_category and families[field.name] == 'text' and not parsed.join %}
                {% do parsed.update(regulars.unify_letter_case(mapped, field.name, parsed.value)) %}
            {% endif %}
            {% do columns.update({field.name: parsed}) %}
        {% endfor %}
    {% else %}
        {% set mapped = regulars.select_rows({'is_selected': 'boolean', 'row_kind': 'string', 'operand_error': 'string'}, []) %}
    {% endif %}
    select
        *,
        case
            when source_exclusion is not null then source_exclusion
            {%- for reason, condition in (declaration.exclusions or {}).items() %}
            when {{ condition }} then '{{ reason }}'
            {%- endfor %}
        end as exclusion_reason,
        {{ 'count(*)' if declaration.is_deduplicated else 1 }} as row_count
    from (
        select
            {%- for name, kind in regulars.get_column_kinds(input_name).items() if name not in columns %}
            cast(null as {{ regulars.get_sql_type(kind) }}) as {{ name }},
            {%- endfor %}
            {%- for name, parsed in columns.items() %}
            {{ parsed.value }} as {{ name }},
            {%- endfor %}
            case when is_selected then row_kind else coalesce(nullif(row_kind, 'further_item'), 'filtered') end as source_exclusion,
            coalesce(
                case when coalesce(is_selected, true) then operand_error end,
                case when is_selected then {{ regulars.describe_parse_error(columns.values() | rejectattr('kind', 'eq', 'attribute')) }} end
            ) as parse_error,
            {{ regulars.describe_parse_error(columns.values() | selectattr('kind', 'eq', 'attribute')) }} as attribute_parse_error
        from ({{ mapped }}) as mapped
        {{ columns.values() | map(attribute='join') | select | join('\n') }}
    ) as parsed
    {{ 'group by all' if declaration.is_deduplicated }}
{% endmacro %}

{#- Applies the input's `columns` and `where` to `raw`. Within that SQL, a text column is parsed first if it is mapped
    to a date or an amount or is used as a number. Source columns get positional aliases, which frees their own names
    for the parsed values. -#}
{% macro select_mapped_rows(input_name, raw, source_families, fields) %}
    {% set condition = regulars.get_input_spec(input_name).get('where') or 'true' %}
    {% set identifiers = regulars.find_identifiers(([condition] + fields | map(attribute='sql') | list) | join(';')) %}
    {% set aliases, operands = {}, {} %}
    {% set renamed -%}
        select
            {%- for column in source_families %}
            {%- do aliases.update({column: 'source_column_' ~ loop.index}) %}
            {{ regulars.quote_identifier(column) }} as {{ aliases[column] }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ raw }}
    {%- endset %}
    {% for column, family in source_families.items() if column | lower in identifiers %}
        {% set mapped_kind = fields | selectattr('column', 'eq', column) | map(attribute='kind') | select('in', ['date', 'timestamp', 'money']) | first %}
        {% set kind = mapped_kind | replace('money', 'number') or (identifiers[column | lower] and 'number') %}
        {% do operands.update({column: regulars.parse_column(input_name, renamed, aliases[column], family, kind, column)
            if kind and family == 'text' else {'value': aliases[column]}}) %}
    {% endfor %}
    select
        {%- for field in fields %}
        {{ '(' ~ field.sql ~ ')' if field.sql else aliases[field.column] }} as {{ field.name }},
        {%- endfor %}
        ({{ condition }}) as is_selected,
        {{ aliases.get('regulars_row_kind', 'cast(null as string)') }} as row_kind,
        operand_error
    from (
        select
            renamed.*,
            {%- for column, parsed in operands.items() %}
            {{ parsed.value }} as {{ regulars.quote_identifier(column) }},
            {%- endfor %}
            {{ regulars.describe_parse_error(operands.values()) }} as operand_error
        from ({{ renamed }}) as renamed
        {{ operands.values() | map(attribute='join') | select | join('\n') }}
    ) as operands
{% endmacro %}
