"""Recreate the inputs and the release 0.1.0 database that tests/integration/test_upgrade.py reads.

    git worktree add ../release 1bdb103 && make -C ../release setup PYTHON=python3.11
    ../release/.venv/bin/python tests/upgrade/create_fixture.py ../release

Run it from the project directory. It must stay compatible with Python 3.11 and with that release's library.
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import yaml

from regulars.simulation import simulate_inputs, simulate_shop

FIXTURE_DIRECTORY = Path(__file__).parent
# The first date's predictions have matured by the second date. The second date's have not.
AS_OF_DATES = ["2024-11-01", "2025-03-01"]
# Tables that keep their rows, besides the stored state. All others keep only their definitions.
RETAINED_TABLES = {"built_models", "settings", "model_registry", "realised_accuracy", "customer_segments"}


def write_inputs(settings):
    for name, table in simulate_inputs(simulate_shop(500, 30, seed=8)).items():
        if path := settings.get(f"regulars_{name}"):
            table.to_parquet(path, index=False, compression="zstd")


def build_release(checkout, database, settings):
    command = [checkout / ".venv/bin/dbt", "build", "--quiet", "--project-dir", checkout, "--profiles-dir", checkout]
    environment = os.environ | {
        "REGULARS_DATABASE": str(database),
        "DBT_TARGET_PATH": str(database.with_name("target")),
        "DBT_LOG_PATH": str(database.with_name("logs")),
    }
    for as_of in AS_OF_DATES:
        variables = settings | {"regulars_as_of": as_of, "regulars_publish_dir": None}
        subprocess.run([*command, "--vars", json.dumps(variables)], env=environment, check=True)


def write_compact_copy(database, archive):
    compact_database = database.with_name("compact.duckdb")
    with duckdb.connect(database) as connection:
        for schema, table in connection.sql("select schema_name, table_name from duckdb_tables()").fetchall():
            if not schema.endswith("_state") and table not in RETAINED_TABLES:
                connection.execute(f'truncate "{schema}"."{table}"')
        # A new file has no free blocks, which would still hold the truncated rows.
        connection.execute(f"attach '{compact_database}' as compact; copy from database shop to compact")
    archive.write_bytes(lzma.compress(compact_database.read_bytes()))


if __name__ == "__main__":
    settings = yaml.safe_load((FIXTURE_DIRECTORY / "vars.yml").read_text())
    write_inputs(settings)
    with tempfile.TemporaryDirectory() as directory:
        database = Path(directory, "shop.duckdb")
        build_release(Path(sys.argv[1]).resolve(), database, settings)
        write_compact_copy(database, FIXTURE_DIRECTORY / "shop.duckdb.xz")
