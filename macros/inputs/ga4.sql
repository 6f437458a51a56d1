{#- Google Analytics 4's BigQuery export is flattened unless `columns` is set. -#}
{% macro is_ga4_export(rows) %}
    {% set columns = regulars.get_column_families('select * from ' ~ rows) if execute and rows is string else regulars.get_built_columns(rows) %}
    {{ return('event_params' in columns and 'user_pseudo_id' in columns and not regulars.get_input_spec('events').get('columns')) }}
{% endmacro %}

{#- An event's product is its first item, because a view also lists the items shown beside it. A purchase gets one row
    per item; rows after the first are marked `further_item` and count for their product only. -#}
{% macro select_ga4_export(rows) %}
    {% set session = regulars.get_element(regulars.filter_array('event_params', 'param', "param.key = 'ga_session_id'"), 1) %}
    select
        user_id as customer_id,
        user_pseudo_id as anonymous_id,
        event_timestamp as occurred_at,
        event_name,
        ({{ session }}).value.int_value as session_id,
        nullif(cast(({{ regulars.get_element('items', 'item_number') }}).item_id as string), '(not set)') as product_id,
        device.category as device,
        traffic_source.medium as channel,
        geo.country as country,
        case when item_number > 1 then 'further_item' end as regulars_row_kind
    from (
        select
            *,
            {{ regulars.generate_integers(1, "case when event_name = 'purchase' then greatest(" ~ regulars.get_array_length('items') ~ ', 1) else 1 end') }}
                as item_number
        from {{ rows }}
    ) as export
{% endmacro %}
