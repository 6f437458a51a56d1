# For each input, the normalized aliases of its columns, most likely first.
# The first input with every `required` column and no `forbidden` one is proposed. `factors` are multiplied.
customer_id: &customer [customerid, customer, customerno, customernumber, custid, clientid, client, userid, memberid,
  householdid, subscriberid, userpseudoid, visitorid, kundennummer, kunde, customeremail, email]
product_id: &product [productid, stockcode, sku, itemid, productcode, articleid, lineitemsku, product, item]

inputs:
  subscriptions:
    required:
      customer_id: *customer
      started_at: [startedat, startdate, startdateutc, start, subscribedat, startedon]
      ended_at: [endedat, enddate, endedatutc, end, cancelledat, canceledat, endedon]
    optional:
      subscription_id: [subscriptionid, id]
      plan: [plan, planname, tier]
      amount: [amount, price, fee]
  campaign_contacts:
    required:
      campaign_id: [campaignid, campaign]
      customer_id: *customer
      variant: [variant, arm, treatment]
      is_control: [iscontrol, control, holdout]
      converted: [converted, conversion, responded]
    optional:
      sent_at: [sentat, sent, senddate, date]
  events:
    required:
      customer_id: *customer
      occurred_at: [occurredat, eventtimestamp, eventtime, timestamp, time, datetime, date]
      event_name: [eventname, event, eventtype]
    optional:
      session_id: [sessionid, gasessionid]
      product_id: *product
  reviews:
    required:
      review_id: [reviewid, id]
      review_text: [reviewtext, review, text, comment, body]
    optional:
      customer_id: *customer
      product_id: *product
      written_at: [writtenat, reviewdate, createdat, date]
      rating: [rating, stars]
  meter_readings:
    required:
      customer_id: *customer
      read_at: [readat, timestamp, time, datetime]
      usage: [usage, kwh, consumption]
  labels:
    required: {task: [task], customer_id: *customer, outcome: [outcome, label]}
  marketing_spend:
    required:
      acquisition_channel: [acquisitionchannel, channel]
      spent_on: [spenton, date, month, day]
      amount: [amount, spend, cost]
    forbidden: *customer
  order_lines:
    required:
      customer_id: *customer
      ordered_at: [orderedat, invoicedate, orderdate, purchasedate, transactiondate, transactiontimestamp, createdat, date,
        timestamp, datum]
      amount: [amount, linetotal, salesvalue, dollarvalue, revenue, sales, netamount, total, ordertotal, value, betrag]
    optional:
      order_id: [orderid, invoiceno, invoice, ordernumber, orderno, basketid, transactionid, order]
      product_id: *product
      quantity: &quantity [quantity, qty, units, lineitemquantity, menge]
    factors:
      amount: [*quantity, [unitprice, price, lineitemprice, itemprice, preis]]
  customers:
    required: {customer_id: *customer}
    forbidden: [amount, total, quantity, unitprice, orderid, invoiceno, ordernumber, sku]
    optional:
      signed_up_at: [signedupat, signupdate, registeredat, createdat, joined]
      acquisition_channel: [acquisitionchannel, channel, source]
      is_contactable: [iscontactable, acceptsmarketing, acceptsemailmarketing, optin, consent]
  products:
    required: {product_id: *product}
    forbidden: [quantity, qty, orderid, invoiceno, ordernumber]
    optional:
      product_name: [productname, name, title, description, producttype]
      category: [category, productcategory, department]
      price: [price, unitprice, listprice]
