"""Exit with a one-line remedy if LightGBM cannot load the system's OpenMP library."""

import sys
from importlib import import_module

try:
    import_module("lightgbm")
except OSError as error:
    if "omp" not in str(error):
        raise
    command = "brew install libomp" if sys.platform == "darwin" else "apt-get install libgomp1"
    sys.exit(f"LightGBM needs the system's OpenMP library. Install it with `{command}`, then run make again.")
