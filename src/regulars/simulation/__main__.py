"""Writes a simulated shop: `python -m regulars.simulation OUTPUT_DIRECTORY --customers 100000`."""

import argparse
from pathlib import Path

from regulars.simulation import simulate_inputs, simulate_shop


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m regulars.simulation", description="Write a simulated shop.")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--customers", type=int, default=2000)
    parser.add_argument("--products", type=int, default=160)
    parser.add_argument("--days", type=int, default=730)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--orders-only", action="store_true", help="write order lines, customers and products")
    parser.add_argument("--as-seeds", action="store_true", help="write demo_*.csv instead of Parquet")
    options = parser.parse_args()

    shop = simulate_shop(options.customers, options.products, options.days, seed=options.seed)
    options.output_directory.mkdir(parents=True, exist_ok=True)
    orders = {"order_lines": shop.order_lines, "customers": shop.customers, "products": shop.products}
    for name, table in (orders if options.orders_only else simulate_inputs(shop, options.seed)).items():
        if options.as_seeds:
            table.to_csv(options.output_directory / f"demo_{name}.csv", index=False, lineterminator="\n")
        else:
            table.to_parquet(options.output_directory / f"{name}.parquet", index=False)


if __name__ == "__main__":
    main()
