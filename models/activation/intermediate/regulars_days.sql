{{ config(enabled=project_name == 'regulars' or var('regulars_semantic_layer') is true, materialized='view') }}

-- The time spine that dbt's semantic layer requires.
select date '1950-01-01' + day_number as date_day
from (select {{ regulars.generate_integers(0, 54786) }} as day_number) as numbers
