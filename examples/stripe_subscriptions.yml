# Stripe's subscription export, with all statuses and all columns.
# It gives an interval but no count of them: correct billing_months for plans that bill every few months.
regulars_subscriptions:
  from: subscriptions.csv
  columns:
    subscription_id: id
    started_at: nullif("Start Date (UTC)", '') || ' UTC'
    ended_at: nullif("Ended At (UTC)", '') || ' UTC'
    amount: coalesce(1 * "Quantity", 1) * "Amount" * case "Interval" when 'week' then 4.348 when 'day' then 30.44 else 1 end
    billing_months: case "Interval" when 'year' then 12 else 1 end
    Status: null  # these columns would leak the cancellation
    Cancellation Reason: null
    Cancellation Feedback: null
    Cancel At Period End: null
  where: lower("Status") not like 'incomplete%'
