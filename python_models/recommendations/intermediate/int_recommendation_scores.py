from regulars.recommendation.catalog import RecommendationInputs
from regulars.recommendation.serving import recommend_products
from regulars.runtime.tables import Table


def model(dbt, session):
    """Build both lists for every customer, with the method that the backtest selected for each."""
    product_snapshots = dbt.ref("regulars", "int_product_snapshots")
    similarities = dbt.ref("regulars", "int_product_similarities")
    histories = dbt.ref("regulars", "int_customer_histories")
    fits = dbt.ref("regulars", "int_recommendation_fits")
    grades = dbt.ref("regulars", "int_ranking_grades")
    settings = dbt.ref("regulars", "int_recommendation_settings")
    inputs = RecommendationInputs(Table(product_snapshots), Table(similarities), Table(histories))
    return recommend_products(inputs, Table(fits), Table(grades), Table(settings))
