"""Times a build of a simulated shop, model by model: `python benchmarks/scale.py CUSTOMERS TARGET [INPUT...]`.

The target is duckdb, capped or spark. Without any input named, all are used.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from harness import build
from shops import write_simulated_inputs


def main(customers: str, target: str, *names: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        if target == "spark":
            from spark_cluster import configure_cluster

            os.environ.update(configure_cluster(directory, executor_megabytes=4096, partitions=8))
        profile = () if target == "duckdb" else ("--profiles-dir", "profiles", "--target", target)
        inputs = write_simulated_inputs(directory, int(customers))
        built = build(
            directory, {key: path for key, path in inputs.items() if not names or Path(path).stem in names}, *profile
        )
        results = json.loads((directory / "target/run_results.json").read_text())["results"]
    print(f"{customers} customers on {target}: {built.seconds:.0f} s, {built.peak_gigabytes:.1f} GB in dbt's process")
    for result in sorted(results, key=lambda result: -result["execution_time"])[:15]:
        print(f"{result['execution_time']:8.1f} s  {result['unique_id']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
