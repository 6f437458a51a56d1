"""Shadow prices of the budget and capacities: the duals of the linear program that assigns one action per customer."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from scipy.optimize import linprog

from regulars.runtime.tables import Table

SCHEMA = pa.schema({"action": pa.string(), "price": pa.float64()})
# Prices are just below the duals, so that marginal customers get the action and the limits bind.
PRICE_FACTOR = 0.9999


def price_actions(sample: Table) -> pa.Table:
    options = sample.collect().to_pandas().sort_values(["customer_id", "action"], ignore_index=True)
    actions = options.drop_duplicates("action").sort_values("action")
    limits = np.append(actions.capacity.to_numpy(float), options.budget.max())
    is_limited = ~np.isnan(limits)
    if not is_limited.any():
        return SCHEMA.empty_table()
    # A row for each action's capacity, and a last one for the budget.
    usage = np.vstack([options.action.to_numpy() == actions.action.to_numpy()[:, None], options.cost])[is_limited]
    customer, customers = pd.factorize(options.customer_id)
    assignment_constraints = sparse.csr_matrix((np.ones(len(options)), (customer, options.index)))
    solution = linprog(
        -(options.gain * options.weight),
        sparse.vstack([usage * options.weight.to_numpy(), assignment_constraints]),
        np.append(limits[is_limited], np.ones(len(customers))),
        method="highs-ipm",
    )
    prices = PRICE_FACTOR * -solution.ineqlin.marginals[: len(usage)] @ usage[:, actions.index]
    return pa.table([actions.action.tolist(), prices.round(6)], schema=SCHEMA)
