# The keys of the stored state hash these paths, so they are relative to the project directory and must not change.
regulars_order_lines: tests/upgrade/order_lines.parquet
regulars_customers: tests/upgrade/customers.parquet
regulars_products: tests/upgrade/products.parquet
regulars_subscriptions: tests/upgrade/subscriptions.parquet
regulars_experiments:
  spring: {variants: [a, b], holdout_share: 0.2}
