# The Complete Journey (84.51): a year of grocery baskets, with products and some households' demographics.
regulars_order_lines:
  from: ../shared/data/complete_journey/transactions.parquet
  columns:
    customer_id: household_id
    ordered_at: transaction_timestamp
    amount: sales_value
    order_id: basket_id
regulars_customers:
  from: ../shared/data/complete_journey/demographics.parquet
  columns:
    customer_id: household_id
regulars_products:
  from: ../shared/data/complete_journey/products.parquet
  columns:
    product_name: product_type
    category: product_category
