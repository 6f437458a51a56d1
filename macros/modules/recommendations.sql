{#- Exact co-occurrence counts and Jaccard indices over a matrix of (group_number, group_size, item_number, item_size),
    where a group is a customer or an order. Each item keeps its top `neighbour_count` neighbours; ties go to the higher
    item_number. Each pass joins one partition of the items to all items. The model runs pass 0, and its post-hook runs
    the rest. -#}
{% macro select_top_neighbours(matrix, neighbour_count, min_shared_count=1, pass_index=0, pass_count=none) %}
    select *
    from (
        select
            this.item_number,
            other.item_number as other_item_number,
            count(*) as shared_count,
            cast(count(*) as double) / (this.item_size + other.item_size - count(*)) as jaccard
        from {{ matrix }} as other
        inner join {{ matrix }} as this on other.group_number = this.group_number
        where this.item_number % {{ pass_count or regulars.count_join_passes(matrix) }} = {{ pass_index }}
        group by this.item_number, other.item_number, this.item_size, other.item_size
    ) as pairs
    where item_number <> other_item_number and shared_count >= {{ min_shared_count }}
    {#- One integer sort key is twice as fast as two keys: Jaccard in the high bits, the tie-break in the low 24. #}
    qualify row_number() over (
        partition by item_number
        order by cast(floor(jaccard * 274877906944) as bigint) * 16777216 + other_item_number desc
    ) <= {{ neighbour_count }}
{% endmacro %}

{#- One statement per pass: DuckDB would materialise all branches of a union at once. -#}
{% macro insert_remaining_neighbours(matrix, neighbour_count, min_shared_count=1) %}
    {% set pass_count = regulars.count_join_passes(matrix) %}
    {% for pass_index in range(1, pass_count) %}
        insert into {{ this }} {{ regulars.select_top_neighbours(matrix, neighbour_count, min_shared_count, pass_index, pass_count) }};
    {% endfor %}
{% endmacro %}

{#- product_affinity(customer_id, product_id) scores any pair from SQL, beside the public tables. -#}
{% macro create_product_affinity(links, histories) %}
    {% set body %}
        select coalesce(sum(log2(1 + histories.decayed_count) * links.strength), 0)
        from {{ histories.render() }} as histories
        inner join {{ links }} as links on histories.product = links.product
        where histories.cutoff_index = 0 and histories.customer_id = asked_customer and links.product_id = asked_product
    {% endset %}
    {% if execute %}
        {% set name = graph.nodes['model.regulars.settings'].schema ~ '.product_affinity' %}
        {{ regulars.create_function(name, ['asked_customer', 'asked_product'], body) }}
    {% endif %}
{% endmacro %}
