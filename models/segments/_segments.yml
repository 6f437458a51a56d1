models:
  - name: customer_segments
    description: One row per method, customer and segment. Density's noise has none.
    data_tests:
      - regulars.unique_key: {name: customer_segments_key, arguments: {columns: [method, customer_id, segment_id]}}
      - regulars.in_ranges:
          name: customer_segments_in_ranges
          arguments:
            ranges:
              segment_id: [1, null]
    columns:
      - &method
        name: method
        data_type: string
        description: "How the segments were found: `persona`, `density` or `load_shape`."
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - name: segment_id
        data_type: int
        description: The segment. Ids stay the same from build to build.
      - name: is_primary
        data_type: boolean
        description: This is the customer's main segment under the method.
      - &segment_name
        name: segment_name
        data_type: string
        description: What most sets the segment apart.

  - name: segment_profiles
    description: One row per segment.
    data_tests:
      - regulars.unique_key: {name: segment_profiles_key, arguments: {columns: [method, segment_id]}}
      - regulars.in_ranges:
          name: segment_profiles_in_ranges
          arguments:
            ranges:
              segment_id: [1, null]
              customers: [1, null]
              share_of_customers: [0, 1]
              shared_customers: [0, null]
    columns:
      - *method
      - &segment_id
        name: segment_id
        data_type: int
        description: The segment, numbered within its method.
      - *segment_name
      - name: sets_apart
        data_type: string
        description: Its strongest traits, including ones that were not clustered on.
      - name: customers
        data_type: bigint
        description: Primary members.
      - name: share_of_customers
        data_type: double
        description: Their share of everybody with a segment.
      - name: shared_customers
        data_type: bigint
        description: Border customers whose primary segment is another.
      - name: revenue
        data_type: double
        description: The primary members' net revenue so far.

  - name: segment_traits
    description: Each segment's centre in original units, beside everyone's.
    data_tests:
      - regulars.unique_key: {name: segment_traits_key, arguments: {columns: [method, segment_id, feature, level_name]}}
      - regulars.in_ranges:
          name: segment_traits_in_ranges
    columns:
      - *method
      - *segment_id
      - name: feature
        data_type: string
        description: A behaviour or an attribute.
      - name: level_name
        data_type: string
        description: "`median` of a number, or a category."
      - name: segment_value
        data_type: double
        description: The median, or the share with the category.
      - name: overall_value
        data_type: double
        description: The same for all customers with a segment.
      - name: distance
        data_type: double
        description: How far apart they are, in standard deviations of rank or of membership.
      - name: is_clustered
        data_type: boolean
        description: The method clustered on this feature.
      - name: words
        data_type: string
        description: The trait in words, where it stands out.

  - name: segment_quality
    description: One row per method and number of segments tried.
    data_tests:
      - regulars.unique_key: {name: segment_quality_key, arguments: {columns: [method, segments]}}
      - regulars.in_ranges:
          name: segment_quality_in_ranges
          arguments:
            ranges:
              segments: [1, null]
              silhouette: [-1, 1]
              dunn: [0, null]
              calinski_harabasz: [0, null]
              davies_bouldin: [0, null]
              stability: [-1, 1]
              noise_share: [0, 1]
            nullable: [silhouette, dunn, calinski_harabasz, davies_bouldin, stability, noise_share]
    columns:
      - *method
      - name: segments
        data_type: int
        description: Number of segments.
      - name: is_chosen
        data_type: boolean
        description: This is the number in use.
      - name: silhouette
        data_type: double
        description: Higher is better.
      - name: dunn
        data_type: double
        description: Least gap over largest diameter; higher is better.
      - name: calinski_harabasz
        data_type: double
        description: Higher is better.
      - name: davies_bouldin
        data_type: double
        description: Lower is better.
      - name: stability
        data_type: double
        description: Mean adjusted Rand index against fits on resampled customers.
      - name: noise_share
        data_type: double
        description: Density only; sampled customers without a segment.
      - name: minkowski_p
        data_type: double
        description: Density only; the exponent of the distance.
      - name: epsilon
        data_type: double
        description: Density only; the radius.
      - name: min_points
        data_type: int
        description: Density only; neighbours that make a core point, itself included.

  - name: segment_loadings
    description: The principal components in which density segments are sought.
    data_tests:
      - regulars.unique_key: {name: segment_loadings_key, arguments: {columns: [component, feature]}}
      - regulars.in_ranges:
          name: segment_loadings_in_ranges
          arguments:
            ranges:
              component: [1, null]
    columns:
      - name: component
        data_type: int
        description: The component.
      - name: feature
        data_type: string
        description: A clustered feature.
      - name: loading
        data_type: double
        description: How much the feature rises with the component.

  - name: segment_tree
    description: How DBSCAN's clusters merge. Leaves have height 0.
    data_tests:
      - regulars.unique_key: {name: segment_tree_key, arguments: {columns: [node_id]}}
      - regulars.in_ranges:
          name: segment_tree_in_ranges
          arguments:
            ranges:
              height: [0, null]
              share_of_customers: [0, 1]
    columns:
      - name: node_id
        data_type: int
        description: The node.
      - name: parent_id
        data_type: int
        description: The node that it merges into.
      - name: height
        data_type: double
        description: Mean distance between the two sides.
      - name: share_of_customers
        data_type: double
        description: Of the sample.
      - name: segment_id
        data_type: int
        description: The density segment that holds the whole node; null above the cut.
      - *segment_name

  - name: load_shapes
    description: The mean day of each load-shape segment.
    data_tests:
      - regulars.unique_key: {name: load_shapes_key, arguments: {columns: [segment_id, hour_of_day]}}
      - regulars.in_ranges:
          name: load_shapes_in_ranges
          arguments:
            ranges:
              hour_of_day: [0, 23]
              share_of_day: [0, 1]
    columns:
      - *segment_id
      - name: hour_of_day
        data_type: int
        description: On the local clock.
      - name: share_of_day
        data_type: double
        description: Share of a day's use.

  - name: segment_moves
    description: One row per change of a customer's primary segment between builds.
    data_tests:
      - regulars.unique_key: {name: segment_moves_key, arguments: {columns: [method, customer_id, run_number]}}
      - regulars.in_ranges:
          name: segment_moves_in_ranges
    columns:
      - *method
      - *customer_id
      - name: run_number
        data_type: int
        description: Counts the builds in which anybody moved.
      - name: moved_as_of
        data_type: date
        description: As-of date of the build that saw it.
      - name: from_segment_id
        data_type: int
        description: Null for a newcomer.
      - name: to_segment_id
        data_type: int
        description: Null for somebody who has no segment now.
