"""The errors of the file reader."""

import zlib

import pyarrow as pa
from python_calamine import CalamineError

# What the standard library and the parsers raise for a missing, corrupt or malformed file.
READ_ERRORS = (ValueError, LookupError, OSError, EOFError, zlib.error, pa.ArrowException, CalamineError)


class UnreadableFileError(ValueError):
    """A file cannot be read. The message gives the cause and the remedy."""


class EmptyFileError(UnreadableFileError):
    def __init__(self) -> None:
        super().__init__("it is empty. Point the input at data, or remove the setting.")
