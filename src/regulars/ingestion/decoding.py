"""Decompresses and decodes text files."""

import codecs
import gzip
from pathlib import Path

from bs4.dammit import UnicodeDammit

from regulars.ingestion.errors import EmptyFileError, UnreadableFileError

DEFAULT_ENCODINGS = ["utf-8", "cp1252"]
MAX_FILE_BYTES = 4 * 2**30


def read_as_utf8(path: Path, encoding: str | None) -> bytes:
    """Decode by the byte order mark, or else with `encoding`, which defaults to UTF-8 and then Windows-1252."""
    encodings = [codecs.lookup(encoding).name] if encoding else DEFAULT_ENCODINGS
    decoded = UnicodeDammit(_read_bytes(path), user_encodings=encodings)
    if not decoded.unicode_markup:
        raise EmptyFileError
    # UnicodeDammit guesses once `encodings` fail, and UTF-16 without a byte order mark decodes to text with NULs.
    is_guess = decoded.original_encoding not in (*encodings, decoded.detector.sniffed_encoding)
    if is_guess or decoded.contains_replacement_characters or "\0" in decoded.unicode_markup[:100]:
        expected = encoding or "UTF-8, Windows-1252 or UTF-16 with a byte order mark"
        raise UnreadableFileError(f"it is not valid {expected}. Set its `encoding` beside `from`.")
    return decoded.unicode_markup.encode()


def _read_bytes(path: Path) -> bytes:
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        if path.stat().st_size <= MAX_FILE_BYTES and len(content := file.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
            return bytes(content)
    raise UnreadableFileError("it is larger than the limit of 4 GB. Split it, or convert it to Parquet.")
