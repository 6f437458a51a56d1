models:
  - name: settings
    description: One row with the clock of this build, and the settings that Python models read.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [as_of]}}
      - regulars.in_ranges:
          name: settings_in_ranges
          arguments:
            ranges:
              retrain_days: [0, null]
              drift_limit: [0, null]
    columns:
      - name: as_of
        data_type: date
        description: Last day included.
      - name: first_order_on
        data_type: date
        description: Day of the first order line.
      - name: last_order_on
        data_type: date
        description: Day of the last order line up to the as-of date.
      - name: retrain_days
        data_type: int
        description: regulars_retrain_days.
      - name: drift_limit
        data_type: double
        description: regulars_drift_limit.

  - name: customer_attributes
    description: One row per further column of an input, and whether models may use it.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [input, attribute]}}
    columns:
      - name: input
        data_type: string
        description: The input that has the column.
      - name: attribute
        data_type: string
        description: The column's name in the input.
      - name: column_name
        data_type: string
        description: Its name in internal tables.
      - name: kind
        data_type: string
        description: Number or category.
        data_tests:
          - regulars.one_of: {arguments: {values: [number, category]}}
      - name: status
        data_type: string
        description: Used, included, excluded, empty, constant, date, identifier, protected or leak.
      - name: is_used
        data_type: boolean
        description: Models may use it.
      - name: has_suspect_name
        data_type: boolean
        description: Its name suggests a running total or a status, so less evidence of a leak is needed.
      - name: reason
        data_type: string
        description: Why it is left out.

  - name: int_order_lines
    description: One row per usable order line up to the as-of date.

  - name: customer_days
    description: >-
      One row per customer and day with a line (`active_on`), with that day's `purchases`, `line_count`, net
      `revenue`, `refunded` and `quantity`.

  - name: int_customer_products
    description: One row per customer and product that they have bought.

  - name: int_buyers
    description: One row per customer with a purchase, with lifetime totals.

  - name: int_customers
    description: One row per customer known to any input by the as-of date, with their attributes.

  - name: int_products
    description: One row per product that is listed or has been sold.

  - name: int_row_count_findings
    description: One row per input and outcome of its rows (used, or an exclusion reason), and one with the input's total.

  - name: int_subscriptions
    description: One row per subscription that has started by the as-of date.

  - name: int_events
    description: One row per event up to the as-of date, with anonymous visitors joined to their customers.

  - name: int_contacts
    description: One row per campaign contact up to the as-of date, with its inverse-probability weight.

  - name: int_attribute_levels
    description: One row per usable attribute and row of its input, with the value or range that reports show.

  - name: product_catalogue
    description: One row per product that is listed or has been sold.
    data_tests:
      - regulars.unique_key: {name: product_catalogue_key, arguments: {columns: [product_id]}}
      - regulars.in_ranges:
          name: product_catalogue_in_ranges
          arguments:
            ranges:
              buyers: [0, null]
    columns:
      - name: product_id
        data_type: string
        description: The product, as text.
      - name: product_name
        data_type: string
        description: Its name, or else its id.
      - name: category
        data_type: string
        description: As in the input.
      - name: price
        data_type: double
        description: As in the input.
      - name: buyers
        data_type: bigint
        description: Customers who have bought it.
      - name: is_sensitive
        data_type: boolean
        description: As in the input.
