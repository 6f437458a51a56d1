anchors:
  - &demo_only >-
    {{ (project_name == 'regulars' and not (
    var('regulars_order_lines') or var('regulars_customers') or var('regulars_products') or
    var('regulars_subscriptions') or var('regulars_events') or var('regulars_campaign_contacts') or
    var('regulars_labels') or var('regulars_reviews') or var('regulars_meter_readings') or
    var('regulars_marketing_spend')
    )) | as_bool }}

seeds:
  - name: demo_order_lines
    description: Order lines of the simulated shop. `make demo-seeds` writes the demo seeds.
    config:
      enabled: *demo_only
      column_types: {ordered_at: date, quantity: int, amount: double, cost: double}
  - name: demo_customers
    description: Customers of the simulated shop.
    config:
      enabled: *demo_only
      column_types: {signed_up_at: date, is_contactable: boolean, age: int}
  - name: demo_products
    description: Products of the simulated shop.
    config:
      enabled: *demo_only
      column_types: {price: double, is_available: boolean, is_sensitive: boolean}
  - name: demo_marketing_spend
    description: Monthly spend of the simulated shop on each paid channel.
    config:
      enabled: *demo_only
      column_types: {spent_on: date, amount: double}
  - name: demo_subscriptions
    description: Subscriptions to the simulated coffee club.
    config:
      enabled: *demo_only
      column_types: {started_at: date, ended_at: date, amount: double, billing_months: int}
  - name: demo_events
    description: Five months of the simulated web shop.
    config:
      enabled: *demo_only
      column_types: {occurred_at: timestamp}
  - name: demo_campaign_contacts
    description: A simulated newsletter and retention campaign.
    config:
      enabled: *demo_only
      column_types: {sent_at: timestamp, is_control: boolean, converted: boolean, revenue: double, cost: double}
  - name: demo_reviews
    description: Reviews put together from stock phrases by the simulator.
    config:
      enabled: *demo_only
      column_types: {written_at: date, rating: int}
  - name: demo_meter_readings
    description: A week of simulated hourly readings.
    config:
      enabled: *demo_only
      column_types: {read_at: timestamp, usage: double}
