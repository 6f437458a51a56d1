{{ regulars.configure_model() }}

with cells as (
    select
        (members.group_key * 3 + members.cutoff_index) * 2 + case when members.basis = 'baskets' then 1 else 0 end
            as group_number,
        items.item_number,
        items.item_size
    from {{ ref('regulars', 'int_similarity_members') }} as members
    inner join {{ ref('regulars', 'int_similarity_items') }} as items
        on members.cutoff_index = items.cutoff_index and members.basis = items.basis and members.product = items.product
),

sizes as (
    select
        group_number,
        cast(count(*) as int) as group_size
    from cells
    group by group_number
    having count(*) > 1
)

select
    cells.*,
    sizes.group_size
from cells
inner join sizes on cells.group_number = sizes.group_number
