-- Everything downstream depends on this model, so a row here stops the build before any result is replaced.
{{ config(post_hook="{{ regulars.raise_on_errors(this) }}") }}

{% set inputs = regulars.get_inputs() %}

with invalid_values as (
    {% for name, declaration in inputs.items() %}
        select
            '{{ name }}' as input,
            parse_error as message
        from {{ ref('regulars', 'stg_' ~ name) }}
        where parse_error is not null
        union all
        {% for condition, message in (declaration.checks or {}).items() %}
            select
                '{{ name }}' as input,
                {{ regulars.format_check_message(name, message) }} as message
            from {{ ref('regulars', 'stg_' ~ name) }}
            where exclusion_reason is null and ({{ condition }})
            union all
        {% endfor %}
        {% if declaration.date_column and not declaration.allows_early_dates %}
            select
                '{{ name }}' as input,
                'a row is dated ' || cast(cast({{ declaration.date_column }} as date) as string)
                || ', before the limit of 1950' as message
            from {{ ref('regulars', 'stg_' ~ name) }}
            where exclusion_reason is null and {{ declaration.date_column }} < date '1950-01-01'
            union all
        {% endif %}
    {% endfor %}
    select
        'campaign_contacts' as input,
        'the variant "' || variant || '" of campaign ' || campaign_id
        || ' is a control in some rows and not in others' as message
    from {{ ref('regulars', 'stg_campaign_contacts') }}
    where exclusion_reason is null
    group by campaign_id, variant
    having count(distinct is_control) > 1
),

conflicts as (
    {% for name, declaration in inputs.items() if declaration.unique_key %}
        select
            '{{ name }}' as input,
            concat_ws(' / ', {{ declaration.unique_key | join(', ') }}) as repeated_key
        from {{ ref('regulars', 'stg_' ~ name) }}
        where exclusion_reason is null
        group by 1, 2
        having count(*) > 1
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

order_lines as (
    select
        count(*) as row_count,
        count(*) filter (where exclusion_reason is null) as usable_count,
        min(exclusion_reason) as reason,
        min(ordered_at) filter (where exclusion_reason is null) as first_order_on
    from {{ ref('regulars', 'stg_order_lines') }}
)

select
    input,
    min(message) || ' (' || {{ regulars.format_count('count(*)', 'such row') }} || ').' as detail,
    'Correct the value, convert the column with SQL under `columns`, or leave such rows out with `where`.' as remedy
from invalid_values
group by input

union all

select
    input,
    'conflicting rows repeat the key "' || repeated_key || '".' as detail,
    'Keep one row for each key. Identical rows are allowed, and count once.' as remedy
from conflicts
qualify row_number() over (partition by input order by repeated_key) <= 5

union all

select
    'order_lines' as input,
    'it is empty once unusable rows are left out: all ' || row_count || ' are (' || reason || ').' as detail,
    'Check `where`, and the columns mapped to customer_id, ordered_at and amount.' as remedy
from order_lines
where row_count > 0 and usable_count = 0

union all

select
    'order_lines' as input,
    'its first order, on ' || cast(first_order_on as string) || ', comes after the last day included.' as detail,
    'Set regulars_as_of to a later day, or correct the dates.' as remedy
from order_lines
where first_order_on > {{ regulars.get_max_date() }}

union all

select
    'labels' as input,
    'the task "' || task || '" has rows with labelled_as_of and rows without.' as detail,
    'Date all of its labels, or none.' as remedy
from {{ ref('regulars', 'stg_labels') }}
where exclusion_reason is null
group by task
having count(labelled_as_of) not in (0, count(*))
