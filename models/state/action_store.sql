{% set columns = regulars.get_action_columns() %}

-- Append-only. A build whose assignments differ from those stored for its date adds them as a new revision of that date.
-- Each revision has one row without a customer, so that it can be empty. A build of an earlier date adds nothing.
with assignments as (
    select {{ columns | join(', ') }} from {{ ref('regulars', 'int_new_actions') }}
),

settings as (
    select * from {{ ref('regulars', 'settings') }}
),

{% if is_incremental() %}
    stored as (
        select all_dates.*
        from ({{ regulars.select_stored_actions(this) }}) as all_dates
        inner join settings on all_dates.assigned_on = settings.as_of
    ),

    added as (
        select * from assignments
        except
        select * from stored
    ),

    latest as (
        select
            max(revision) as revision,
            max(assigned_on) as assigned_on
        from {{ this }}
    ),

    new_revision as (
        select
            settings.as_of,
            coalesce(latest.revision, 0) + 1 as revision
        from settings
        cross join latest
        where
            coalesce(settings.as_of >= latest.assigned_on, true)
            and ((select count(*) from added) > 0 or (select count(*) from stored) <> (select count(*) from assignments))
    )
{% else %}
    new_revision as (
        select
            as_of,
            1 as revision
        from settings
    )
{% endif %}

select
    assignments.*,
    new_revision.revision,
    1 as format_version
from assignments
cross join new_revision

union all

select
    {% for name, type in columns.items() %}
        cast({{ 'as_of' if name == 'assigned_on' else 'null' }} as {{ type }}) as {{ name }},
    {% endfor %}
    revision,
    1 as format_version
from new_revision
