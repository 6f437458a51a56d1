{{ config(materialized='view') }}

with labels as (
    select * from {{ ref('regulars', 'int_labels') }}
),

settings as (
    select * from {{ ref('regulars', 'settings') }}
),

tasks as (
    select distinct task from labels
)

select
    labels.task,
    labels.customer_id,
    coalesce(labels.labelled_as_of, settings.as_of) as cutoff_date,
    labels.outcome,
    cast(null as double) as baseline_score
from labels
cross join settings

union all

select
    tasks.task,
    customers.customer_id,
    settings.as_of as cutoff_date,
    null as outcome,
    null as baseline_score
from {{ ref('regulars', 'int_customers') }} as customers
cross join tasks
cross join settings
