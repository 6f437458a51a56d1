"""A seeded simulation of a shop with known ground truth, for the demo, tests and benchmarks."""

from regulars.simulation.inputs import simulate_inputs
from regulars.simulation.shop import Shop, simulate_shop

__all__ = ["Shop", "simulate_inputs", "simulate_shop"]
