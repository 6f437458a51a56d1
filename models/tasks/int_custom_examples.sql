{% set custom_tasks = regulars.get_mapping_setting('regulars_tasks') %}

with source_rows as (
    {{ regulars.select_rows({
        'task': 'string', 'customer_id': 'string', 'cutoff_date': 'date', 'outcome': 'boolean', 'baseline_score': 'double',
    }, []) }}
    {% for name, definition in custom_tasks.items() %}
        union all
        select
            {{ regulars.quote_literal(name) }} as task,
            cast(customer_id as string) as customer_id,
            cast(snapshot_on as date) as cutoff_date,
            cast(outcome as boolean) as outcome,
            cast(baseline_score as double) as baseline_score
        from {{
            regulars.resolve_relation(definition['from'] | string)
            or regulars.raise_error('regulars_tasks.' ~ name ~ ".from must be ref('model') or source('a', 'b').")
        }}
    {% endfor %}
),

settings as (
    select * from {{ ref('regulars', 'settings') }}
),

-- `outcome` is set to null where its period has not ended, whatever the source holds. Such rows are scored.
examples as (
    select
        source_rows.task,
        source_rows.customer_id,
        source_rows.cutoff_date,
        case when source_rows.cutoff_date + tasks.outcome_days <= settings.as_of then source_rows.outcome end as outcome,
        case when abs(source_rows.baseline_score) < 1e30 then source_rows.baseline_score end as baseline_score
    from source_rows
    inner join {{ ref('regulars', 'int_binary_tasks') }} as tasks on source_rows.task = tasks.task
    cross join settings
    where tasks.kind = 'own' and source_rows.cutoff_date <= settings.as_of and source_rows.customer_id is not null
),

fully_labelled_tasks as (
    select task from examples
    group by task
    having count(outcome) = count(*)
)

select * from examples
qualify
    outcome is not null
    or row_number() over (partition by task, customer_id order by cutoff_date desc) = 1

union all

select
    fully_labelled_tasks.task,
    customers.customer_id,
    settings.as_of as cutoff_date,
    null as outcome,
    null as baseline_score
from {{ ref('regulars', 'int_customers') }} as customers
cross join fully_labelled_tasks
cross join settings
