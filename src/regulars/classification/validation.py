"""Splits examples into training and test folds."""

from dataclasses import dataclass

import numpy as np

from regulars.classification.examples import Examples

CROSS_VALIDATION_FOLDS = 10
MAX_WINDOWS = 3
TEST_SHARE = 0.3
MIN_TRAIN_ROWS_PER_CLASS = 15
MIN_TEST_ROWS_PER_CLASS = 5
TARGET_TEST_ROWS_PER_CLASS = 30


@dataclass(frozen=True)
class Fold:
    """Boolean masks over the examples."""

    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Validation:
    name: str
    folds: list[Fold]


def plan_validation(examples: Examples, outcome_days: int, has_own_dates: bool) -> Validation | None:
    """The strictest validation that the examples allow, or None if there are too few for any.

    `has_own_dates` means that cutoff dates come from the input, so a longer history would not add earlier ones.
    """
    if examples.count_minority_rows() < MIN_TRAIN_ROWS_PER_CLASS + MIN_TEST_ROWS_PER_CLASS:
        return None
    if has_own_dates and len(np.unique(examples.cutoff_day)) == 1:
        groups = examples.assign_customer_folds(CROSS_VALIDATION_FOLDS)
        folds = [Fold(groups != group, groups == group) for group in np.unique(groups)]
        has_enough_rows = all(examples.count_minority_rows(fold.train) >= MIN_TRAIN_ROWS_PER_CLASS for fold in folds)
        return Validation("10-fold cross-validation", folds) if has_enough_rows else None
    if not has_own_dates:
        windows = _make_sliding_windows(examples, outcome_days)
        return Validation("later windows", windows) if windows else None

    is_test = _select_latest_rows(examples)
    purged_fold = Fold(examples.cutoff_day <= examples.cutoff_day[is_test].min() - max(outcome_days, 1), is_test)
    # In a split by customer, outcome periods may overlap in time, because no customer is on both sides.
    customer_fold = Fold(~is_test & ~np.isin(examples.customer_hash, examples.customer_hash[is_test]), is_test)
    if _is_usable(examples, purged_fold) and 4 * purged_fold.train.sum() >= customer_fold.train.sum():
        return Validation("later windows", [purged_fold])
    return Validation("later customers", [customer_fold]) if _is_usable(examples, customer_fold) else None


def _make_sliding_windows(examples: Examples, outcome_days: int) -> list[Fold]:
    """The latest fold comes first. Each trains only on outcomes known by its first test date."""
    folds: list[Fold] = []
    last_day = examples.cutoff_day.max()
    while len(folds) < MAX_WINDOWS:
        fold = None
        # Extends the test window backwards until it has enough minority rows, while the training set stays usable.
        for first_day in np.unique(examples.cutoff_day[examples.cutoff_day <= last_day])[::-1]:
            wider_fold = Fold(
                examples.cutoff_day <= first_day - outcome_days,
                (examples.cutoff_day >= first_day) & (examples.cutoff_day <= last_day),
            )
            if _is_usable(examples, wider_fold):
                fold = wider_fold
                if examples.count_minority_rows(fold.test) >= TARGET_TEST_ROWS_PER_CLASS:
                    break
        # A fold with under half the latest fold's training rows would underestimate the model's performance.
        if fold is None or (folds and 2 * fold.train.sum() < folds[0].train.sum()):
            break
        folds.append(fold)
        last_day = examples.cutoff_day[fold.test].min() - outcome_days
    return folds


def _select_latest_rows(examples: Examples) -> np.ndarray:
    first_day = np.quantile(examples.cutoff_day, 1 - TEST_SHARE, method="higher")
    is_test: np.ndarray = (
        examples.cutoff_day >= first_day if first_day > examples.cutoff_day.min() else examples.cutoff_day > first_day
    )
    return is_test


def _is_usable(examples: Examples, fold: Fold) -> bool:
    return (
        examples.count_minority_rows(fold.train) >= MIN_TRAIN_ROWS_PER_CLASS
        and examples.count_minority_rows(fold.test) >= MIN_TEST_ROWS_PER_CLASS
    )
