"""The `regulars` command."""

import argparse
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import yaml
from dbt.cli.main import dbtRunner

import regulars
from regulars.cli.proposal import propose_input, read_column_names
from regulars.ingestion.errors import READ_ERRORS

COPIED_FILES = ["profiles.yml", "selectors.yml"]
PROJECT_FILES = ["dbt_project.yml", "packages.yml", *COPIED_FILES]


def get_package_directory() -> Path:
    """Return the checkout of an editable install, or else the wheel's copy of the dbt package."""
    library = Path(regulars.__file__).resolve().parent
    return library.parents[1] if library.parent.name == "src" else library.parent / "regulars_dbt"


def main() -> None:
    parser = argparse.ArgumentParser(prog="regulars", description="Customer analytics as a dbt project.")
    init = parser.add_subparsers(required=True).add_parser("init", help="write a dbt project for your files")
    init.add_argument("files", nargs="+", type=Path, metavar="FILE", help="CSV, TSV, JSON Lines, xlsx or Parquet")
    init.add_argument(
        "--into", type=Path, default=Path(), metavar="DIRECTORY", help="where to write it (default: here)"
    )
    options = parser.parse_args()
    directory = options.into.resolve()
    if existing := [name for name in PROJECT_FILES if (directory / name).exists()]:
        sys.exit(f"{directory / existing[0]} already exists. Name a new directory with --into.")
    settings = _propose_settings(options.files, directory)
    _write_project(directory, settings)
    print(f"Proposed in {directory / 'dbt_project.yml'}:\n\n{_format_yaml(settings)}")
    print(f"Check the mapping, then run `dbt build` in {directory}, and open published/report.html.")


def _propose_settings(paths: list[Path], directory: Path) -> dict[str, Any]:
    paths_by_input: dict[str, list[Path]] = {}
    specs = {}
    for path in paths:
        try:
            proposal = propose_input(read_column_names(path), get_package_directory() / "examples")
        except READ_ERRORS as error:
            sys.exit(f"Cannot use {path}: {error}")
        paths_by_input.setdefault(proposal.input, []).append(path.resolve())
        specs[proposal.input] = {key: value for key, value in proposal.spec.items() if key != "from"}
    return {
        f"regulars_{name}": {"from": _get_location(group, directory)} | specs[name]
        for name, group in paths_by_input.items()
    }


def _get_location(paths: list[Path], directory: Path) -> str:
    """Return the one path, or a glob that matches exactly `paths`."""
    location = paths[0]
    if len(set(paths)) > 1:
        location = location.with_name(re.sub(r"\d+", "*", location.name))
        if set(location.parent.glob(location.name)) != set(paths):
            location = location.with_name(f"*{location.suffix}")
        if set(location.parent.glob(location.name)) != set(paths):
            sys.exit(f"{paths[0]} and {paths[1]} are the same kind of input. Move them to a separate directory.")
    return str(location.relative_to(directory) if location.is_relative_to(directory) else location)


def _write_project(directory: Path, settings: dict[str, Any]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    flags = {"send_anonymous_usage_stats": False, "indirect_selection": "buildable"}
    project = {"name": "my_regulars", "profile": "regulars", "flags": flags, "vars": settings}
    (directory / "dbt_project.yml").write_text(_format_yaml(project), encoding="utf-8")
    (directory / "packages.yml").write_text(
        _format_yaml({"packages": [{"local": str(get_package_directory())}]}), encoding="utf-8"
    )
    for name in COPIED_FILES:
        shutil.copy(get_package_directory() / name, directory)
    result = dbtRunner().invoke(["deps", "--quiet", "--project-dir", str(directory), "--profiles-dir", str(directory)])
    if not result.success:
        sys.exit(f"The project is written, but `dbt deps` failed: {result.exception}")


def _format_yaml(content: dict[str, Any]) -> str:
    return str(yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=120))
