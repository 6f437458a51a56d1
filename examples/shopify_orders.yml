# Shopify's order export, one row per line item. Only an order's first row has all of its fields.
# The subtotal, which is net of discounts, is allocated to the lines by value and reduced by the refunded fraction.
regulars_order_lines:
  from: orders_export*.csv
  columns:
    customer_id: md5(max(nullif(lower(trim("Email")), '')) over (partition by "Name"))
    order_id: Name
    ordered_at: max(nullif("Created at", '')) over (partition by "Name")
    product_id: coalesce(nullif("Lineitem sku", ''), "Lineitem name")
    quantity: Lineitem quantity
    amount: >-
      coalesce("Lineitem quantity" * "Lineitem price"
      / nullif(sum("Lineitem quantity" * "Lineitem price") over (partition by "Name"), 0), 0)
      * max(1 * "Subtotal") over (partition by "Name")
      * (1 - coalesce(max("Refunded Amount" / nullif("Total", 0)) over (partition by "Name"), 0))
  where: max(nullif("Cancelled at", '')) over (partition by "Name") is null
