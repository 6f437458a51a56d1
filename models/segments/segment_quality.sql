{{ regulars.configure_model() }}

select
    task as method,
    segments,
    is_chosen,
    silhouette,
    dunn,
    calinski_harabasz,
    davies_bouldin,
    stability,
    noise_share,
    minkowski_p,
    epsilon,
    min_points
from ({{ regulars.select_report_items('int_segment_fits', 'quality', ['task']) }}) as quality
