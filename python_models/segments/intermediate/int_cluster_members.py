from regulars.runtime.tables import Table
from regulars.segmentation.segmenter import assign_segments


def model(dbt, session):
    """Assign every customer to each method's clusters."""
    features = dbt.ref("regulars", "int_segment_features")
    fits = dbt.ref("regulars", "int_segment_fits")
    return assign_segments(Table(features), Table(fits))
