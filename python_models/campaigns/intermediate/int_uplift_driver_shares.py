from regulars.runtime.tables import Table
from regulars.uplift.drivers import find_drivers


def model(dbt, session):
    """Measure how much of each arm's uplift each feature explains."""
    dbt.ref("regulars", "library_check")
    examples = dbt.ref("regulars", "int_uplift_examples")
    served = dbt.ref("regulars", "int_served_uplift")
    grades = dbt.ref("regulars", "int_uplift_grades")
    features = dbt.ref("regulars", "int_uplift_feature_list")
    leaks = dbt.ref("regulars", "int_uplift_leaks")
    return find_drivers(Table(examples), Table(served), Table(grades), Table(features), Table(leaks))
