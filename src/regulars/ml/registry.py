"""The stored format of fitted versions: one append-only row of `model_store` each.

Columns may be added, never changed or removed. Raise FORMAT_VERSION when a storable class or a report schema changes:
earlier rows then stay in the registry, and their tasks are fitted again.
"""

from importlib.metadata import version
from typing import Any

import pyarrow as pa

from regulars.ml.serialization import deserialize_model
from regulars.runtime.tables import Table

FORMAT_VERSION = 2
type Version = dict[str, Any]
METADATA_FIELDS = {
    "format_version": pa.int32(),
    **dict.fromkeys(["libraries", "task", "model_version"], pa.string()),
    "fit_number": pa.int32(),
    **dict.fromkeys(["fit_reason", "definition_key", "signature"], pa.string()),
    **dict.fromkeys(["trained_as_of", "last_snapshot_on"], pa.date32()),
    "examples_digest": pa.string(),
    "is_accepted": pa.bool_(),
    "contest_rows": pa.int32(),
    **dict.fromkeys(["challenger_log_loss", "champion_log_loss"], pa.float64()),
    **dict.fromkeys(["algorithm", "validation", "rule", "thin_reason"], pa.string()),
    "training_rows": pa.int32(),
}
# The predictor is a skops file, and the report a one-row Arrow IPC stream.
CONTENT_FIELDS = dict.fromkeys(["predictor", "report"], pa.binary())


def get_library_versions() -> str:
    """scikit-learn does not support models from another version, so these must match for one to be reused."""
    return ", ".join(f"{name} {version(name)}" for name in ("scikit-learn", "skops"))


def serialize_report(report: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, report.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
        writer.write_table(report)
    return bytes(sink.getvalue())


def deserialize_report(content: bytes) -> pa.Table:
    return pa.ipc.open_stream(content).read_all()


def load_champions[Predictor](fits: Table, predictor_type: type[Predictor], **filters: str) -> dict[str, Predictor]:
    """The served predictor of each task, from a model that returned `Lifecycle.fit_if_due`."""
    rows = fits.where(is_champion=True, **filters).select(["task", "predictor"]).collect().sort_by("task").to_pylist()
    return {row["task"]: deserialize_model(row["predictor"], predictor_type) for row in rows}
