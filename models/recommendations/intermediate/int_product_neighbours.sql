{{ regulars.configure_model(
    post_hook="{{ regulars.insert_remaining_neighbours("
        ~ "ref('regulars', 'int_purchase_matrix'), var('regulars_neighbour_count')) }}"
) }}

{{ regulars.select_top_neighbours(ref('regulars', 'int_purchase_matrix'), var('regulars_neighbour_count')) }}
