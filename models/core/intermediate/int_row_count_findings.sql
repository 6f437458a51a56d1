-- Each input row is counted under exactly one `check_name`, so the counts add up to `rows_read`.
with settings as (
    select * from {{ ref('regulars', 'settings') }}
),

order_lines as (
    select
        'order_lines' as input,
        case
            when lines.exclusion_reason = 'filtered' then 'filtered'
            when lines.ordered_at > {{ regulars.get_today() }} and lines.ordered_at > settings.as_of then 'future_date'
            when lines.ordered_at > settings.as_of then 'after_as_of'
            when lines.exclusion_reason is not null then lines.exclusion_reason
            when buyers.customer_id is null then 'refund_without_purchase'
            when lines.amount < 0 then 'used_refunds'
            else 'used'
        end as check_name,
        count(*) as row_count,
        sum(lines.amount) as revenue,
        max(lines.ordered_at) as last_order_on
    from {{ ref('regulars', 'stg_order_lines') }} as lines
    cross join settings
    left join {{ ref('regulars', 'int_buyers') }} as buyers on lines.customer_id = buyers.customer_id
    group by 1, 2
),

other_rows as (
    select
        'customers' as input,
        staged.row_count,
        coalesce(staged.exclusion_reason, case when customers.customer_id is null then 'after_as_of' end) as reason
    from {{ ref('regulars', 'stg_customers') }} as staged
    left join {{ ref('regulars', 'int_customers') }} as customers on staged.customer_id = customers.customer_id

    {% for name, declaration in regulars.get_inputs().items() if name not in ('order_lines', 'customers') %}
        {% set dated_on = 'cast(' ~ (declaration.date_column or 'null') ~ ' as date)' %}
        union all

        select
            '{{ name }}' as input,
            staged.row_count,
            case
                when staged.exclusion_reason is not null then staged.exclusion_reason
                when {{ dated_on }} > greatest({{ regulars.get_today() }}, settings.as_of) then 'future_date'
                when {{ dated_on }} > settings.as_of then 'after_as_of'
            end as reason
        from {{ ref('regulars', 'stg_' ~ name) }} as staged
        cross join settings
        where staged.exclusion_reason is distinct from 'further_item'
    {% endfor %}
),

row_counts as (
    select * from order_lines

    union all

    select
        input,
        coalesce(reason, 'used') as check_name,
        cast(sum(case when reason is null then 1 else row_count end) as bigint) as row_count,
        null as revenue,
        null as last_order_on
    from other_rows
    group by 1, 2

    union all

    select
        input,
        'repeated' as check_name,
        cast(sum(row_count - 1) as bigint) as row_count,
        null as revenue,
        null as last_order_on
    from other_rows
    where reason is null and other_rows.row_count > 1
    group by input
),

messages (check_name, severity, detail, remedy) as (
    values
    ('used', 'info', 'Rows used.', null),
    ('used_refunds', 'info', 'Refund lines used. They lower revenue and do not undo a purchase.', null),
    ('filtered', 'info', 'Rows left out by `where`.', null),
    ('after_as_of', 'info', 'Rows dated after the as-of date. They change nothing.', null),
    ('repeated', 'info', 'Rows that repeat another row exactly. Each counts once.', null),
    ('future_date', 'warning', 'Rows dated in the future were left out.', 'Correct the dates.'),
    ('no_date', 'warning', 'Rows without a date were left out.', 'Fill in the date.'),
    ('no_amount', 'warning', 'Rows without an amount were left out.', 'Fill in amount; 0 is a free item.'),
    ('no_customer', 'warning', 'Rows with no customer belong to nobody.', 'Fill in customer_id where it is known.'),
    ('no_product', 'warning', 'Rows without a product id were left out.', 'Fill in product_id.'),
    ('no_channel', 'warning', 'Rows without a channel were left out.', 'Fill in acquisition_channel.'),
    ('no_event', 'warning', 'Rows without an event name were left out.', 'Fill in event_name.'),
    ('no_arm', 'warning', 'Rows without a campaign or arm were left out.', 'Fill in campaign_id, variant and is_control.'),
    ('no_review', 'warning', 'Rows without a review id were left out.', 'Fill in review_id.'),
    ('no_usage', 'info', 'Rows without a reading are gaps.', null),
    ('not_data', 'info', 'Totals, notes and repeated headers in the file were left out.', null),
    ('no_task', 'warning', 'Rows without a task were left out.', 'Fill in task.'),
    ('no_outcome', 'info', 'Rows without an outcome are not used for training.', null),
    (
        'refund_without_purchase', 'warning', 'Refunds to customers with no purchase. They are not buyers.',
        'Extend the history back to the purchases.'
    )
)

select
    row_counts.input,
    row_counts.check_name,
    messages.severity,
    row_counts.row_count,
    cast(row_counts.revenue as double) as revenue,
    messages.detail || case
        when row_counts.check_name = 'future_date' and row_counts.last_order_on is not null
            then ' The latest is ' || cast(row_counts.last_order_on as string) || '.'
        else ''
    end as detail,
    messages.remedy,
    true as is_part_of_total
from row_counts
inner join messages on row_counts.check_name = messages.check_name

union all

select
    input,
    'rows_read' as check_name,
    'info' as severity,
    cast(sum(row_count) as bigint) as row_count,
    cast(sum(revenue) as double) as revenue,
    'All rows of the input. The findings marked is_part_of_total add up to this.' as detail,
    null as remedy,
    false as is_part_of_total
from row_counts
group by input
