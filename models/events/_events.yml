models:
  - name: event_funnel
    description: One row per step from a visit to a purchase, over the whole log.
    data_tests:
      - regulars.unique_key: {name: event_funnel_key, arguments: {columns: [step]}}
      - regulars.in_ranges:
          name: event_funnel_in_ranges
          arguments:
            ranges:
              step: [0, 4]
              sessions: [0, null]
              visitors: [0, null]
              visitors_through: [0, null]
              share_of_visitors: [0, 1]
              step_rate: [0, 1]
            nullable: [share_of_visitors, step_rate]
    columns:
      - name: step
        data_type: int
        description: 0 is any event.
      - name: event_name
        data_type: string
        description: The step's event.
      - name: sessions
        data_type: bigint
        description: Sessions with it.
      - name: visitors
        data_type: bigint
        description: Visitors with it.
      - name: visitors_through
        data_type: bigint
        description: Visitors with it and with every earlier step.
      - name: share_of_visitors
        data_type: double
        description: Visitors with it, over all.
      - name: step_rate
        data_type: double
        description: Visitors through this step, over those through the last.

  - name: activity_retention
    description: The share of each first-seen cohort that is active up to 90 days later.
    data_tests:
      - regulars.unique_key: {name: activity_retention_key, arguments: {columns: [campaign_id, variant, first_seen_on, days_later]}}
      - regulars.in_ranges:
          name: activity_retention_in_ranges
          arguments:
            ranges:
              days_later: [0, 90]
              cohort_size: [1, null]
              active_visitors: [0, null]
              retention_rate: [0, 1]
    columns:
      - name: campaign_id
        data_type: string
        description: "`all`, or a campaign."
      - name: variant
        data_type: string
        description: "`all`, or its arm."
      - name: first_seen_on
        data_type: date
        description: Day of the cohort's first events.
      - name: days_later
        data_type: int
        description: Days since.
      - name: cohort_size
        data_type: bigint
        description: Visitors first seen that day.
      - name: active_visitors
        data_type: bigint
        description: Those with an event on exactly this later day.
      - name: retention_rate
        data_type: double
        description: Their share.
