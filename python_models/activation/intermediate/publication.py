from regulars.publishing import publish_tables
from regulars.runtime.tables import Table


def model(dbt, session):
    """Publish the tables after a full build, and return the build summary."""
    dbt.ref("regulars", "library_check")
    plan = dbt.ref("regulars", "int_publication_plan")
    return publish_tables(Table(plan), lambda relation: Table(session.sql(f"select * from {relation}")))
