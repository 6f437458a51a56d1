# An item is shown if the table that it `needs` is published and its query has rows. Kinds are in figures.py.
headlines:
  - title: Value of the base
    reading: What today's customers should still bring, discounted
    needs: customer_360
    sql: select nullif(coalesce(sum(lifetime_value), 0) + coalesce(sum(residual_value), 0), 0) from customer_360
  - title: Revenue at risk
    reading: What buyers would bring if they carried on as usual, less what is now expected
    needs: customer_value
    sql: select sum(revenue_at_risk) from customer_value
  - title: Value at risk
    reading: The same for their lifetime value, with subscriptions that may be cancelled
    needs: customer_360
    sql: select nullif(sum(value_at_risk), 0) from customer_360
  - title: Gain from acting
    reading: Expected from the best actions, after their cost
    needs: next_best_actions
    sql: select nullif(sum(expected_gain), 0) from next_best_actions
  - title: Customers
    reading: Known to any input, visitors included
    needs: customer_360
    sql: select count(*) from customer_360

sections:
  What matters:
    - title: The best actions
      reading: At most one action per contactable customer. A gain is shown only where the cost and the effect are known.
      kind: table
      needs: next_best_actions
      sql: >-
        select action as "Action", basis as "Basis", count(*) as "Customers", sum(value_at_risk) as "Value at risk",
        sum(cost) as "Cost",
        sum(expected_gain) as "Expected gain"
        from next_best_actions where action <> 'nothing' group by 1, 2 order by min(priority) limit 20
    - title: What the actions earned
      reading: Revenue added per customer, against those from whom the action was withheld.
      kind: table
      needs: action_results
      sql: >-
        select action as "Action", verdict as "Verdict", treated_count as "Customers", gain_per_customer as "Gain",
        gain_low as "From", gain_high as "To", days_to_verdict as "Days to a verdict" from action_results order by 3 desc limit 20
    - title: Data problems
      reading: Warnings that could change the figures on this page. The table data_report has every finding.
      kind: table
      needs: data_report
      sql: >-
        (select detail as "Problem", row_count as "Rows", remedy as "What to do" from data_report
        where severity = 'warning' order by row_count desc, detail limit 12)
        union all select 'None found.', null, null where not exists (from data_report where severity = 'warning')
    - title: Can the scores be trusted?
      reading: Each model was tested on outcomes that it had not seen. A clearly beats a simple rule, B is level with it, and at C the rule is used.
      kind: table
      is_wide: true
      needs: model_grades
      sql: >-
        select grade as "Grade", replace(task, '_', ' ') as "Prediction",
        replace(metric, '_', ' ') || if(metric in ('rmse', 'squared_error'), ' (lower is better)', '') as "Measure",
        model_value as "Model", baseline_value as "Rule", rule as "The rule" from model_grades order by grade, task limit 40

  Buying:
    - title: How many come back
      reading: Each row is a month's first-time buyers. Darker means that more of them bought again that many months later.
      kind: heat_map
      needs: cohort_retention
      x_title: Months after the first purchase
      z_format: ".0%"
      y_order: reversed
      sql: >-
        select periods_since_start, strftime(cohort_start, '%Y-%m'), retention_rate from cohort_retention
        where grain = 'month' and is_complete and periods_since_start between 1 and 24
        qualify dense_rank() over (order by cohort_start desc) <= 36
    - title: Recency and frequency
      reading: Buyers by score. The best are at the top right; the top left used to buy often and have gone quiet.
      kind: heat_map
      needs: customer_rfm
      x_title: Recency score (5 is the most recent)
      y_title: Frequency score
      z_format: ",d"
      sql: select recency_score, frequency_score, count(*) from customer_rfm group by all
    - title: Purchases to expect
      reading: For a long-standing customer. Many past purchases promise little once the last one is long ago.
      kind: heat_map
      needs: value_heat_map
      x_title: Repeat purchases so far
      y_title: Days since the last purchase
      sql: select repeat_days, days_since_last_purchase, expected_purchases from value_heat_map where repeat_days > 0
    - title: Chance of still being a customer
      reading: Silence says more about a frequent buyer than about a rare one.
      kind: heat_map
      needs: value_heat_map
      x_title: Repeat purchases so far
      y_title: Days since the last purchase
      z_format: ".0%"
      sql: select repeat_days, days_since_last_purchase, probability_alive from value_heat_map where repeat_days > 0
    - title: Early signs of a VIP
      reading: What a customer did in their first days. The longer the bar, the more often such customers became VIPs.
      kind: bars
      needs: vip_range_scores
      x_title: Score, 0 to 10
      sql: >-
        select attribute, attribute || ': ' || range_label, score from vip_range_scores where weight > 0
        qualify dense_rank() over (order by weight desc, attribute) <= 3
        and row_number() over (partition by attribute order by score desc, range_label) <= 6
        order by weight desc, attribute, score desc
    - title: Products with the same buyers
      reading: Of the customers who bought either product, the share who bought both, among the better sellers.
      kind: bars
      needs: product_pairs
      x_format: ".0%"
      sql: >-
        select 'pairs', left(a.product_name, 21) || ' + ' || left(b.product_name, 21), jaccard from product_pairs
        join product_catalogue as a using (product_id) join product_catalogue as b on other_product_id = b.product_id
        where a.product_id < b.product_id
        and shared_customers >= least(20, (select max(shared_customers) / 2 from product_pairs))
        order by jaccard desc, 2 limit 15

  Predictions:
    - title: Where the outcomes are
      reading: Acting on the highest scores first reaches this share of the true cases. The dotted line is choosing at random.
      kind: lines
      needs: prediction_lift
      x_title: Customers reached, highest scores first
      x_format: ".0%"
      y_format: ".0%"
      has_diagonal: true
      sql: >-
        select replace(task, '_', ' '),
        sum(examples) over (partition by task order by ventile) / sum(examples) over (partition by task),
        cumulative_recall from prediction_lift qualify dense_rank() over (order by length(task), task) <= 8 order by 1, 2
    - title: Do the probabilities come true?
      reading: Points on the dotted line mean that outcomes happened as often as predicted.
      kind: lines
      needs: prediction_calibration
      x_title: Predicted
      y_title: Actual
      x_format: ".0%"
      y_format: ".0%"
      has_diagonal: true
      sql: >-
        select replace(task, '_', ' '), predicted_rate, actual_rate from prediction_calibration where examples >= 20
        qualify dense_rank() over (order by length(task), task) <= 8 order by 1, 2
    - title: What the models rely on
      reading: How much worse each model ranks customers without this information. It shows reliance, not cause.
      kind: bars
      needs: feature_importance
      x_title: Loss of AUC
      sql: >-
        select task, replace(task, '_', ' ') || ': ' || feature, importance from feature_importance
        where rank <= 4 and importance > 0.001 qualify dense_rank() over (order by length(task), task) <= 6 order by 1, rank
    - title: Whom campaigns persuade
      reading: Extra conversions per 1,000 customers, treating the most persuadable first. A curve that peaks early says to stop there.
      kind: lines
      needs: uplift_curves
      x_title: Customers treated
      x_format: ".0%"
      sql: >-
        select campaign_id || ': ' || variant, share_targeted, 1000 * conversions_gained_per_customer from uplift_curves
        where method = 'blend' qualify dense_rank() over (order by campaign_id, variant) <= 8 order by 1, 2

  Subscriptions:
    - title: How long subscribers stay
      reading: The share still subscribed after so many months, by the plan on which they began.
      kind: lines
      needs: survival_curves
      shape: hv
      x_title: Months
      y_format: ".0%"
      sql: >-
        select group_value, tenure_months, survival from survival_curves
        where group_name in ('all', 'plan') and at_risk >= 10 and tenure_months <= 120 order by group_name, 1, 2
    - title: Monthly recurring revenue
      reading: What active subscriptions bring in a month, at each month's end.
      kind: lines
      needs: recurring_revenue
      sql: select 'revenue', month_start, recurring_revenue from recurring_revenue order by 2 desc limit 120

  Segments:
    - title: Personas
      reading: Groups of customers who are alike, with what they are worth and how likely they are to churn.
      kind: table
      is_wide: true
      needs: segment_outlook
      sql: >-
        select p.segment_name as "Persona", p.customers as "Customers", customer_value as "Value",
        round(100 * churn_risk)::int as "Churn risk, %", sets_apart as "What sets them apart", top_products as "Top products"
        from segment_profiles as p join segment_outlook using (method, segment_id) where method = 'persona' order by 3 desc
    - title: Natural groups
      reading: Clusters that gaps in the data set apart. Those that split further right are more alike.
      kind: tree
      is_wide: true
      needs: segment_tree
      sql: select node_id, parent_id, coalesce(segment_name, ' '), share_of_customers from segment_tree
    - title: Daily load shapes
      reading: When in the day each group uses its energy, whatever the amount.
      kind: lines
      is_wide: true
      needs: load_shapes
      x_title: Hour of the day
      y_format: ".0%"
      sql: >-
        select segment_name, hour_of_day, share_of_day from load_shapes join segment_profiles using (segment_id)
        where method = 'load_shape' order by 1, 2

  Reviews:
    - title: What reviews say
      reading: Mean sentiment from -1 to 1, with the words that most often carry it.
      kind: table
      needs: sentiment_summary
      sql: >-
        select aspect as "Aspect", reviews as "Reviews", round(sentiment, 2) as "Sentiment", positive_words as "Praise",
        negative_words as "Blame" from sentiment_summary where group_name = 'all' order by 3 limit 20
    - title: Sentiment by month
      reading: Above 0 is positive. A month with few reviews can swing widely.
      kind: lines
      needs: sentiment_summary
      sql: >-
        select aspect, (group_value || '-01')::date, sentiment from sentiment_summary
        where group_name = 'month' and aspect = 'overall' order by 2 desc limit 120
