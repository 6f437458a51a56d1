{% macro openspark__create_table_as(temporary, relation, compiled_code, language='sql') -%}
    {%- if language == 'python' -%}
{{ compiled_code }}

result = model(dbtObj(spark.table), spark)
frame = result if hasattr(result, "writeTo") else spark.createDataFrame(result)
frame.write.saveAsTable(
    "{{ relation }}", format={{ tojson(config.get('file_format') or 'parquet') }}, mode="{{ 'overwrite' if temporary else 'error' }}"
)
    {%- else -%}
        {{ spark__create_table_as(temporary, relation, compiled_code, language) }}
    {%- endif -%}
{%- endmacro %}

{% macro openspark__load_csv_rows(model, agate_table) %}
    {{ return(adapter.insert_seed(this, agate_table)) }}
{% endmacro %}
