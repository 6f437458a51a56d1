from regulars.runtime.tables import Table
from regulars.uplift.scoring import score_uplift


def model(dbt, session):
    """Score contacts out of fold, and every customer today, by each uplift learner."""
    examples = dbt.ref("regulars", "int_uplift_examples")
    fits = dbt.ref("regulars", "int_uplift_fits")
    return score_uplift(Table(examples), Table(fits))
