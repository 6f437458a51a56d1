from regulars.classification.scoring import score_examples
from regulars.runtime.tables import Table


def model(dbt, session):
    """Score each unlabelled row with its task's champion, or with the rule if it scored better."""
    examples = dbt.ref("regulars", "int_example_features")
    tasks = dbt.ref("regulars", "prediction_tasks")
    grades = dbt.ref("regulars", "int_binary_grades")
    fits = dbt.ref("regulars", "int_classification_fits")
    return score_examples(Table(examples), Table(tasks), Table(grades), Table(fits))
