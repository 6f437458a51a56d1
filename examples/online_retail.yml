# Online Retail (Chen, Sain and Guo, 2012; UCI; CC BY 4.0), uncleaned. Cancellations are negative lines.
regulars_order_lines:
  from: ../shared/data/online_retail/transactions.parquet
  columns:
    customer_id: CustomerID
    ordered_at: InvoiceDate
    amount: Quantity * UnitPrice
    order_id: InvoiceNo
    product_id: StockCode
