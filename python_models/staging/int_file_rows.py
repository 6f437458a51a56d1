from regulars.ingestion import read_inputs
from regulars.runtime.tables import Table


def model(dbt, session):
    """Read the text files and workbooks of every input."""
    dbt.ref("regulars", "library_check")
    files = dbt.ref("regulars", "int_input_files")
    return read_inputs(Table(files).read_rows())
