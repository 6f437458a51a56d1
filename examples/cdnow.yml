# CDNOW (Fader and Hardie, 2001): no products, no order ids, and dates written as 19970101.
regulars_order_lines:
  from: ../shared/data/cdnow/master.parquet
  columns:
    ordered_at: date
    amount: dollar_value
    quantity: number_of_cds
