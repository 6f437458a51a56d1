models:
  - name: customer_recommendations
    description: One row per known customer, list and rank.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id, list_name, rank]}}
      - regulars.in_ranges:
          name: customer_recommendations_in_ranges
          arguments:
            ranges:
              rank: [1, null]
              score: [0, 1]
    columns:
      - &customer_id
        name: customer_id
        data_type: string
        description: The customer, as text.
      - name: list_name
        data_type: string
        description: "`discover` holds products that the customer has never bought; `next_basket` holds any."
        data_tests:
          - regulars.one_of: {arguments: {values: [discover, next_basket]}}
      - &rank
        name: rank
        data_type: int
        description: 1 is the strongest.
      - &product_id
        name: product_id
        data_type: string
        description: The product, as text.
      - name: score
        data_type: double
        description: >-
          Higher is likelier. Under the learned blend it is roughly the chance of buying the product within the
          window, if they order at all.
      - name: reason
        data_type: string
        description: Why, in plain words.

  - name: product_audiences
    description: One row per product on offer and rank, with the customers likeliest to buy it.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [product_id, rank]}}
      - regulars.in_ranges:
          name: product_audiences_in_ranges
          arguments:
            ranges:
              rank: [1, null]
              score: [0, 1]
    columns:
      - *product_id
      - *rank
      - *customer_id
      - name: score
        data_type: double
        description: As in the next_basket list; 0 where the product is on nobody else's shortlist.
      - name: basis
        data_type: string
        description: >-
          `shortlist`, or `category and price` for keen buyers of similar products, who fill the remaining places.

  - name: customer_lookalikes
    description: Up to ten rows per buyer, with the customers whose purchases are most alike.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id, rank]}}
      - regulars.in_ranges:
          name: customer_lookalikes_in_ranges
          arguments:
            ranges:
              rank: [1, 10]
              similarity: [0, 1]
    columns:
      - *customer_id
      - *rank
      - name: other_customer_id
        data_type: string
        description: The lookalike, from a fixed pool of up to 20,000 buyers.
      - name: similarity
        data_type: double
        description: >-
          Cosine of their purchases, weighted towards recent and rare products. Very common products may not be
          counted.

  - name: products_bought_together
    description: >-
      One row per product and up to 50 others that shared at least two baskets with it in the last year. A basket is a
      customer's purchases of one day.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [product_id, other_product_id]}}
      - regulars.in_ranges:
          name: products_bought_together_in_ranges
          arguments:
            ranges:
              rank: [1, null]
              shared_baskets: [2, null]
              confidence: [0, 1]
              jaccard: [0, 1]
    columns:
      - *product_id
      - name: other_product_id
        data_type: string
        description: The other product.
      - name: rank
        data_type: int
        description: 1 is the highest Jaccard.
      - name: shared_baskets
        data_type: bigint
        description: Baskets with both, among up to 100,000 sampled customers and 30 products a basket.
      - name: confidence
        data_type: double
        description: Share of the product's baskets that hold the other.
      - name: jaccard
        data_type: double
        description: Baskets with both over baskets with either.

  - name: product_repeat_rates
    description: One row per sold product. Consumables have high rates and durables low ones.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [product_id]}}
      - regulars.in_ranges:
          name: product_repeat_rates_in_ranges
          arguments:
            ranges:
              first_repeat_rate: [0, 1]
              later_repeat_rate: [0, 1]
              median_gap_days: [1, null]
            nullable: [median_gap_days]
    columns:
      - *product_id
      - name: first_repeat_rate
        data_type: double
        description: Chance that somebody who has bought it once buys it again.
      - name: later_repeat_rate
        data_type: double
        description: The same for somebody who has bought it more often.
      - name: median_gap_days
        data_type: double
        description: Median days between its repeat buyers' purchases.

  - name: recommendation_metrics
    description: One row per list and method, judged on the latest replayed window.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [list_name, method]}}
      - regulars.in_ranges:
          name: recommendation_metrics_in_ranges
          arguments:
            ranges:
              customers: [1, null]
              recall: [0, 1]
              ndcg: [0, 1]
              hit_rate: [0, 1]
              coverage: [0, 1]
              window_days: [1, null]
            nullable: [coverage]
    columns:
      - name: list_name
        data_type: string
        description: "`discover` holds products that the customer has never bought; `next_basket` holds any."
      - name: method
        data_type: string
        description: A single method, a blend of them, or a rule (popularity, own favourites).
      - name: customers
        data_type: bigint
        description: Earlier customers who bought something that counts for the list.
      - name: recall
        data_type: double
        description: Mean of hits over the lesser of list length and products bought.
      - name: ndcg
        data_type: double
        description: Mean normalised discounted cumulative gain, which rewards hits near the top.
      - name: hit_rate
        data_type: double
        description: Share of those customers with a hit.
      - name: coverage
        data_type: double
        description: Share of the products on offer that appeared in any replayed list.
      - name: cut_on
        data_type: date
        description: Last day that the methods could see.
      - name: window_days
        data_type: int
        description: Days after it that were judged.

  - name: product_pairs
    description: One row per product and kept neighbour, counted exactly over all customers and purchases.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [product_id, other_product_id]}}
      - regulars.in_ranges:
          name: product_pairs_in_ranges
          arguments:
            ranges:
              rank: [1, null]
              shared_customers: [1, null]
              product_customers: [shared_customers, null]
              other_product_customers: [shared_customers, null]
              jaccard: [0, 1]
              lift: [0, null]
    columns:
      - *product_id
      - name: other_product_id
        data_type: string
        description: The neighbour.
      - name: rank
        data_type: int
        description: 1 is the highest Jaccard. Ties go to more shared customers, then to the lower id.
      - name: shared_customers
        data_type: bigint
        description: Customers who have bought both.
      - name: product_customers
        data_type: int
        description: Customers who have bought the product.
      - name: other_product_customers
        data_type: int
        description: Customers who have bought the neighbour.
      - name: jaccard
        data_type: double
        description: Both / (product + neighbour - both).
      - name: lift
        data_type: double
        description: Shared customers over the number that independent choices would give.

  - name: customer_favourites
    description: >-
      One row per buyer, with the product in most of their purchases. Ties go to higher net spend, then to the lower
      id. Sensitive products are passed over.
    data_tests:
      - regulars.unique_key: {arguments: {columns: [customer_id]}}
      - regulars.in_ranges:
          name: customer_favourites_in_ranges
          arguments:
            ranges:
              purchases: [1, null]
    columns:
      - *customer_id
      - *product_id
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
      - name: purchases
        data_type: int
        description: Purchases that held it.
