# Review sentences labelled by Kotzias, Denil, de Freitas and Smyth (2015), UCI.
regulars_reviews:
  from: ../shared/data/sentiment_sentences/*.parquet
  columns:
    review_id: row_number() over (order by sentence, score)
    review_text: sentence
    rating: 1 + 4 * score
