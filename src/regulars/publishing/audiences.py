"""One CSV per audience, for e-mail and ad tools."""

import re
from hashlib import sha256
from pathlib import Path

import duckdb

# Prefixes an apostrophe to text that a spreadsheet would evaluate as a formula.
ESCAPE_FORMULA_SQL = r"regexp_replace({0}, '^(\s*[-=+@]|[\t\r\n])', '''\1') as {0}"


def export_audiences(database: duckdb.DuckDBPyConnection, output_directory: Path) -> None:
    output_directory.mkdir()
    audiences = [name for (name,) in database.sql("select distinct audience from audience_members").fetchall()]
    slugs = [re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:80] for name in audiences]
    escaped_columns = ", ".join(ESCAPE_FORMULA_SQL.format(column) for column in ("customer_id", "product_id", "reason"))
    for name, slug in zip(audiences, slugs, strict=True):
        suffix = "_" + sha256(name.encode()).hexdigest()[:6] if slugs.count(slug) > 1 else ""
        database.execute(
            f"copy (select {escaped_columns}, score from audience_members where audience = $audience"
            " order by score desc, customer_id) to $path (header)",
            {"audience": name, "path": str(output_directory / f"{slug}{suffix}.csv")},
        )
