"""Simulated shops as Parquet. Subprocesses write them, so that a build's peak RSS excludes the simulator."""

import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb

# The simulator holds a shop in memory, so a larger one is concatenated from shards of this size.
MAX_SHARD_CUSTOMERS = 1_000_000


def write_simulated_inputs(directory: Path, customers: int, seed: int = 7) -> dict[str, str]:
    """Past a million customers there are only order lines, customers and products."""
    if customers <= MAX_SHARD_CUSTOMERS:
        _run_simulator(directory, customers, seed)
        return {f"regulars_{path.stem}": str(path) for path in directory.glob("*.parquet")}
    shard_count = -(-customers // MAX_SHARD_CUSTOMERS)
    with ProcessPoolExecutor(2) as pool:
        list(
            pool.map(
                _write_shard,
                [directory] * shard_count,
                [customers // shard_count] * shard_count,
                range(seed, seed + shard_count),
            )
        )
    patterns = {"order_lines": "*", "customers": "*", "products": seed}
    return {f"regulars_{name}": f"{directory}/{name}_{pattern}.parquet" for name, pattern in patterns.items()}


def _run_simulator(directory: Path, customers: int, seed: int, *options: str) -> None:
    products = min(20_000, max(160, customers // 50))
    sizes = ["--customers", str(customers), "--products", str(products), "--seed", str(seed)]
    subprocess.run([sys.executable, "-m", "regulars.simulation", directory, *sizes, *options], check=True)


def _write_shard(directory: Path, customers: int, seed: int) -> None:
    """Shards share product ids, and have customers, accounts and orders of their own."""
    shard_directory = directory / f"shard_{seed}"
    _run_simulator(shard_directory, customers, seed, "--orders-only")
    duckdb.execute("set enable_progress_bar = false")
    for path in shard_directory.iterdir():
        rows = duckdb.read_parquet(str(path))
        columns = [
            f"{name} || '-{seed}' as {name}" if name in ("customer_id", "account_id", "order_id") else name
            for name in rows.columns
        ]
        rows.select(", ".join(columns)).to_parquet(str(directory / f"{path.stem}_{seed}.parquet"))
    shutil.rmtree(shard_directory)
