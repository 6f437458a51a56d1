from importlib.metadata import distributions

import pyarrow as pa

PACKAGE_VERSION = "0.1.0"


def model(dbt, session):
    """Stop every Python model unless the library has the version of this dbt package."""
    installed = next((package.version for package in distributions(name="regulars")), "not installed")
    error = {
        "input": "library",
        "detail": f"the dbt package is version {PACKAGE_VERSION}, and the Python library is {installed}.",
        "remedy": "Install both from the same revision: pip install it, then run dbt deps.",
    }
    return pa.Table.from_pylist([error] * (installed != PACKAGE_VERSION), pa.schema(dict.fromkeys(error, pa.string())))
