from regulars.recommendation.lookalikes import find_lookalikes
from regulars.runtime.tables import Table


def model(dbt, session):
    """Find each customer's nearest neighbours by purchase history."""
    dbt.ref("regulars", "library_check")
    histories = dbt.ref("regulars", "int_customer_histories")
    catalogue = dbt.ref("regulars", "int_product_index")
    return find_lookalikes(Table(histories), Table(catalogue))
