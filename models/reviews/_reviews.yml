models:
  - name: review_sentiment
    description: One row per review.
    data_tests:
      - regulars.unique_key: {name: review_sentiment_key, arguments: {columns: [review_id]}}
      - regulars.in_ranges:
          name: review_sentiment_in_ranges
          arguments:
            ranges:
              sentiment: [-1, 1]
              rating: [1, 5]
            nullable: [sentiment, rating]
    columns:
      - &review_id
        name: review_id
        data_type: string
        description: The review, as text.
      - name: sentiment
        data_type: double
        description: From the text alone; above 0 is positive.
      - name: reason
        data_type: string
        description: Why there is no sentiment.
      - name: customer_id
        data_type: string
        description: The customer, as text.
      - name: product_id
        data_type: string
        description: The product, as text.
      - name: written_on
        data_type: date
        description: Day of writing.
      - name: rating
        data_type: double
        description: As in the input.

  - name: review_aspect_sentiment
    description: One row per review and aspect that it mentions.
    data_tests:
      - regulars.unique_key: {name: review_aspect_sentiment_key, arguments: {columns: [review_id, aspect]}}
      - regulars.in_ranges:
          name: review_aspect_sentiment_in_ranges
          arguments:
            ranges:
              sentiment: [-1, 1]
    columns:
      - *review_id
      - name: aspect
        data_type: string
        description: From the review_aspects seed.
      - name: sentiment
        data_type: double
        description: Of the clauses that mention it.

  - name: sentiment_summary
    description: Sentiment by product, customer and month, overall and per aspect.
    data_tests:
      - regulars.unique_key: {name: sentiment_summary_key, arguments: {columns: [group_name, group_value, aspect]}}
      - regulars.in_ranges:
          name: sentiment_summary_in_ranges
          arguments:
            ranges:
              reviews: [1, null]
              sentiment: [-1, 1]
              negative_share: [0, 1]
    columns:
      - name: group_name
        data_type: string
        description: "`all`, `product`, `customer` or `month`."
      - name: group_value
        data_type: string
        description: The id, or the month as YYYY-MM.
      - name: aspect
        data_type: string
        description: "`overall`, or an aspect."
      - name: reviews
        data_type: bigint
        description: Reviews with a sentiment.
      - name: sentiment
        data_type: double
        description: Their mean.
      - name: negative_share
        data_type: double
        description: The share below 0.
      - name: positive_words
        data_type: string
        description: The three words that were most often a review's most positive.
      - name: negative_words
        data_type: string
        description: The same for the most negative.
