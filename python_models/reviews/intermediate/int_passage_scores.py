from regulars.runtime.tables import Table
from regulars.sentiment.scoring import score_passages


def model(dbt, session):
    """Score each review and aspect with the lexicon and with the classifier fitted on ratings."""
    passages = dbt.ref("regulars", "int_review_passages")
    fits = dbt.ref("regulars", "int_sentiment_fits")
    return score_passages(Table(passages), Table(fits))
