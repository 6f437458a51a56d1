models:
  - name: stg_order_lines
    description: One row per row of regulars_order_lines, mapped and typed.

  - name: stg_customers
    description: One row per distinct row of regulars_customers, mapped and typed.

  - name: stg_products
    description: One row per distinct row of regulars_products, mapped and typed.

  - name: stg_subscriptions
    description: One row per distinct row of regulars_subscriptions, mapped and typed.

  - name: stg_events
    description: One row per row of regulars_events, mapped and typed.

  - name: stg_campaign_contacts
    description: One row per distinct row of regulars_campaign_contacts, mapped and typed.

  - name: stg_reviews
    description: One row per distinct row of regulars_reviews, mapped and typed.

  - name: stg_meter_readings
    description: One row per row of regulars_meter_readings, mapped and typed.

  - name: stg_labels
    description: One row per distinct row of regulars_labels, mapped and typed.

  - name: stg_marketing_spend
    description: One row per row of regulars_marketing_spend, mapped and typed.

  - name: int_input_errors
    description: One row per input error that stops the build. Empty after a successful build.

  - name: int_input_files
    description: One row per input that is given as text files or workbooks, with the file reader's options.
