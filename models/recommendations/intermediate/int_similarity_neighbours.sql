{{ regulars.configure_model(
    post_hook="{{ regulars.insert_remaining_neighbours(ref('regulars', 'int_similarity_matrix'), 50, min_shared_count=2) }}"
) }}

{{ regulars.select_top_neighbours(ref('regulars', 'int_similarity_matrix'), 50, min_shared_count=2) }}
