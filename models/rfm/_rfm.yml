models:
  - name: customer_rfm
    description: One row per buyer, scored on recency, frequency and monetary value.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_rfm_in_ranges
          arguments:
            ranges:
              recency_days: [0, null]
              frequency: [1, null]
              monetary: [null, null]
              recency_score: [1, 5]
              frequency_score: [1, 5]
              monetary_score: [1, 5]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: recency_days
        data_type: int
        description: Days from the last purchase to the as-of date.
      - name: frequency
        data_type: bigint
        description: Number of purchases.
      - name: monetary
        data_type: double
        description: Revenue net of refunds; it can be negative.
      - name: first_purchase_on
        data_type: date
        description: Day of the first purchase.
      - name: last_purchase_on
        data_type: date
        description: Day of the last purchase.
      - name: recency_score
        data_type: int
        description: 1 to 5; 5 is the most recent.
      - name: frequency_score
        data_type: int
        description: 1 to 5; 5 is the most frequent.
      - name: monetary_score
        data_type: int
        description: 1 to 5; 5 is the highest spend.
      - name: rfm_segment
        data_type: string
        description: Name from the rfm_segments seed.
      - name: suggested_action
        data_type: string
        description: What the rfm_segments seed suggests for the segment.

  - name: rfm_cut_points
    description: One row per measure and score from 2 to 5, with the value at which that score begins.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [measure, score]}}
      - regulars.in_ranges:
          name: rfm_cut_points_in_ranges
          arguments:
            ranges:
              score: [2, 5]
    columns:
      - name: measure
        data_type: string
        description: Recency, frequency or monetary.
        data_tests:
          - regulars.one_of: {arguments: {values: [recency, frequency, monetary]}}
      - name: score
        data_type: int
        description: The score.
      - name: cut_point
        data_type: double
        description: >-
          Most days (recency) or least value (the others) that earns at least this score; null where nobody does.
      - name: is_override
        data_type: boolean
        description: It comes from regulars_rfm_cut_points.
