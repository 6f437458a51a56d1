"""Fitted objects as bytes. skops refuses any type that is not listed, so stored bytes cannot name code to run."""

from typing import Any
from zipfile import ZIP_DEFLATED

import skops.io

# Beside the NumPy, SciPy and scikit-learn estimator types that skops trusts by default.
_trusted_types: list[Any] = ["sklearn.tree._tree.Tree"]


def storable[Stored](data_class: type[Stored]) -> type[Stored]:
    """Allows a dataclass in stored models. Renaming it or its fields requires a new `registry.FORMAT_VERSION`."""
    _trusted_types.append(data_class)
    return data_class


def serialize_model(model: object) -> bytes:
    return bytes(skops.io.dumps(model, compression=ZIP_DEFLATED))


def deserialize_model[Stored](content: bytes, expected_type: type[Stored]) -> Stored:
    model = skops.io.loads(content, trusted=list(_trusted_types))
    if not isinstance(model, expected_type):
        raise TypeError(f"The stored model has type {type(model).__name__}; expected {expected_type.__name__}.")
    return model
