{{ config(on_schema_change='append_new_columns') }}
-- depends_on: {{ ref('regulars', 'library_check') }}
-- depends_on: {{ ref('regulars', 'settings') }}

-- The registry: one row per fitted version of any task. This model creates the table, and adds any column that an
-- earlier format lacks. The models in python_models/fits append the rows.
{{ regulars.select_rows(regulars.get_version_columns(), []) }}
