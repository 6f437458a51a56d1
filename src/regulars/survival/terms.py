"""Encodes covariates as Cox model terms, with a remark on each that is imputed or dropped."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.stats import norm

from regulars.ml.encoding import CategoricalColumn, Column
from regulars.ml.serialization import storable
from regulars.survival.cox import Cox

MAX_TERMS = 200
Z_CRITICAL = norm.ppf(0.975)


@storable
@dataclass(frozen=True)
class Term:
    column: int
    covariate: str
    level: str
    reference: str | None = None
    code: float | None = None
    """The category code of an indicator term, NaN for a null indicator, or None for the numeric value."""
    median: float = 0.0

    def read_values(self, values: np.ndarray) -> np.ndarray:
        column = values[:, self.column].astype(np.float64)
        if self.code is None:
            return np.where(np.isnan(column), self.median, column)
        return np.asarray(np.isnan(column) if np.isnan(self.code) else column == self.code, dtype=np.float64)


@storable
@dataclass(frozen=True)
class Terms:
    terms: list[Term]
    means: np.ndarray
    scales: np.ndarray
    remarks: list[str]

    @classmethod
    def fit(cls, columns: list[Column], labels: dict[str, str], values: np.ndarray) -> Self:
        names = {column.name for column in columns}
        remarks = [
            f"{label} is left out: it is constant, or repeats another."
            for name, label in labels.items()
            if name not in names
        ]
        terms: list[Term] = []
        basis = np.full((len(values), 1), len(values) ** -0.5)
        for term in (
            term for index, column in enumerate(columns) for term in _make_terms(index, column, labels, values)
        ):
            term_values = term.read_values(values)
            residuals = term_values - basis @ (basis.T @ term_values)
            if term.level == "(blank)" and term.reference == "(filled)":
                remarks.append(f"blanks in {term.covariate} take the median, and a term of their own.")
            if len(terms) == MAX_TERMS:
                remarks.append(f"{term.covariate} and later covariates are left out: the limit is {MAX_TERMS} terms.")
                break
            if term_values.std() == 0 or residuals.std() < 1e-5 * term_values.std():
                remarks.append(f"{term.covariate} ({term.level}) is left out: earlier terms already determine it.")
            else:
                terms.append(term)
                basis = np.column_stack([basis, residuals / np.linalg.norm(residuals)])
        matrix = np.column_stack([term.read_values(values) for term in terms])
        return cls(terms, matrix.mean(axis=0), matrix.std(axis=0), remarks)

    def standardise_values(self, values: np.ndarray) -> np.ndarray:
        matrix = np.column_stack([term.read_values(values) for term in self.terms])
        return np.asarray((matrix - self.means) / self.scales)

    def tabulate_hazard_ratios(self, cox: Cox) -> list[dict[str, Any]]:
        """Rows of `cox_hazard_ratios`, in each covariate's own units."""
        rows: list[dict[str, Any]] = []
        for index, term in enumerate(self.terms):
            coefficient, error = np.array([cox.coefficients[index], cox.standard_errors[index]]) / self.scales[index]
            proportionality = cox.proportionality_p_values[index]
            ratios = np.exp(np.clip(coefficient + Z_CRITICAL * error * np.array([0, -1, 1]), -20, 20))
            statistics = [coefficient, error, *ratios, 2 * norm.sf(abs(coefficient / error)), proportionality]
            rows.append(
                {"covariate": term.covariate, "level": term.level, "reference": term.reference}
                | {name: float(f"{number:.7g}") for name, number in zip(TERM_STATISTICS, statistics, strict=True)}
                | {"is_proportional": bool(proportionality > 0.05 / len(self.terms))}
            )
        return rows


TERM_STATISTICS = [
    "coefficient",
    "standard_error",
    "hazard_ratio",
    "hazard_ratio_low",
    "hazard_ratio_high",
    "p_value",
    "proportionality_p_value",
]


def _make_terms(index: int, column: Column, labels: dict[str, str], values: np.ndarray) -> list[Term]:
    label = labels[column.name]
    if isinstance(column, CategoricalColumn):
        counts = np.bincount(values[:, index].astype(int))
        names, reference = column.bin_names, int(counts.argmax())
        others = [code for code in np.flatnonzero(counts).tolist() if code != reference]
        return [Term(index, label, names[code], names[reference], code) for code in others]
    number = Term(index, label, "per unit", median=float(np.nanmedian(values[:, index])))
    return [number, Term(index, label, "(blank)", "(filled)", np.nan)] if column.has_nulls else [number]
