"""Finds a file's header: the row that contains the most expected column names."""

import re
from collections.abc import Iterable, Sequence

from regulars.ingestion.errors import UnreadableFileError

HEADER_SEARCH_ROWS = 100
MAX_COLUMNS = 2000
UNNAMED_PREFIX = "unnamed column"


def normalize_name(name: str) -> str:
    """Drop letter case and punctuation. The macro of the same name does this for relations, without Python."""
    return re.sub(r"[\W_]+", "", name.lower())


class ExpectedColumns:
    """The normalized names that a header may contain."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(map(normalize_name, names)) - {""}

    def count_matches(self, row: Sequence[str]) -> int:
        return len(self.names.intersection(map(normalize_name, row)))

    def find_header_index(self, rows: Sequence[Sequence[str]]) -> int:
        """Ties go to the row with the most non-blank cells, and then to the first."""
        scores = [(self.count_matches(row), sum(bool(cell.strip()) for cell in row)) for row in rows]
        return scores.index(max(scores))

    def get_column_names(self, header: Sequence[str]) -> list[str]:
        """Blank and repeated names get their position as a suffix. A repeated expected name is an error."""
        if len(header) > MAX_COLUMNS:
            raise UnreadableFileError(f"it has {len(header)} columns; the limit is {MAX_COLUMNS}. Remove some.")
        names: dict[str, str] = {}
        for position, cell in enumerate(header, 1):
            name, key = cell.strip(), normalize_name(cell)
            if key in names and key in self.names:
                raise UnreadableFileError(f'it is ambiguous, because two columns are named "{name}". Rename one.')
            if not key or key in names:
                name = f"{name or UNNAMED_PREFIX} {position}"
            names[normalize_name(name)] = name
        return list(names.values())
