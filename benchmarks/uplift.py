"""Qini of out-of-fold uplift on two public experiments: `python benchmarks/uplift.py`."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import build, load_example_vars

CASES = {"information_campaign": "offer", "hillstrom": "Womens E-Mail"}


def compute_qini_area(score: np.ndarray, converted: np.ndarray, is_treated: np.ndarray) -> float:
    """The area between the Qini curve and its diagonal. Tied scores make one step."""
    steps = pd.DataFrame(
        {"t": is_treated, "c": ~is_treated, "yt": converted & is_treated, "yc": converted & ~is_treated}
    )
    cumulative = steps.groupby(-score).sum().cumsum()
    x, y = (
        np.r_[0, cumulative.t + cumulative.c],
        np.r_[0, cumulative.yt - cumulative.yc * cumulative.t / cumulative.c.clip(1)],
    )
    return float(np.trapezoid(y, x) - x[-1] * y[-1] / 2)


def compute_qini_score(score: np.ndarray, converted: np.ndarray, is_treated: np.ndarray) -> float:
    """The Qini area divided by that of a perfect ranking, as scikit-uplift defines it."""
    perfect = converted * np.where(is_treated, 1, -1)
    return compute_qini_area(score, converted, is_treated) / compute_qini_area(perfect, converted, is_treated)


def evaluate_case(name: str, variant: str) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as directory:
        built = build(Path(directory), load_example_vars(name), "--select", "+customer_uplift")
        rows = built.query(
            "from customer_uplift u join main_internal.int_contacts c using (customer_id)"
            f" where u.variant = '{variant}' and (c.is_control or c.variant = u.variant)"
        )
        grade = built.query(f"select grade from main_internal.int_uplift_grades where variant = '{variant}'").grade[0]
    qini = compute_qini_score(rows.uplift.to_numpy(), rows.converted.to_numpy(bool), ~rows.is_control.to_numpy(bool))
    return {"data": name, "qini": qini, "grade": grade, "seconds": built.seconds}


if __name__ == "__main__":
    print(pd.DataFrame(evaluate_case(*case) for case in CASES.items()).round(4).to_string(index=False))
