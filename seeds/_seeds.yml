seeds:
  - name: rfm_segments
    description: >-
      Names for ranges of RFM scores, yours to edit. A customer takes the matching row with the lowest priority,
      or "Other" where none matches.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [priority]}}

  - name: review_aspects
    description: Words or phrases that make a clause of a review about an aspect, yours to edit.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [aspect, keyword]}}

  - name: actions
    description: >-
      The playbook: what may be done for which customers, yours to edit. docs/actions.md describes the columns.
    config:
      column_types: {cost: double, capacity: int, assumed_effect: double, campaign_id: string, variant: string}
    data_tests:
      - regulars.unique_key: {arguments: {columns: [action]}}
      - regulars.in_ranges:
          name: actions_in_ranges
          arguments:
            ranges: {cost: [0, null], capacity: [0, null], assumed_effect: [0, 1]}
            nullable: [cost, capacity, assumed_effect]
