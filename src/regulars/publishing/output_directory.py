"""Replaces a directory's files atomically, under stable names.

Each visible name is a symlink into `.current`, which is a symlink to one build. Replacing that symlink is atomic, and
open file handles keep reading the previous build.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CURRENT_LINK, BUILDS_DIRECTORY = ".current", ".builds"


@contextmanager
def replace_directory(output_directory: Path, build_id: str) -> Iterator[Path]:
    """Yields an empty staging directory, which is published unless the block raises an exception."""
    current, staging_directory = output_directory / CURRENT_LINK, output_directory / BUILDS_DIRECTORY / build_id
    # The previous build is kept until the next one starts, for readers that are still using it.
    for old_build in (output_directory / BUILDS_DIRECTORY).glob("*"):
        if old_build.resolve() != current.resolve():
            shutil.rmtree(old_build)
    staging_directory.mkdir(parents=True)
    yield staging_directory

    names = {path.name for path in staging_directory.iterdir()}
    for link in (output_directory / name for name in names if not _is_published_link(output_directory / name)):
        if link.exists():
            raise FileExistsError(f"Regulars did not publish {link}. Move it, or set another regulars_publish_dir.")
        link.symlink_to(Path(CURRENT_LINK, link.name))
    new_link = staging_directory / CURRENT_LINK
    new_link.symlink_to(Path(BUILDS_DIRECTORY, build_id))
    new_link.replace(current)
    for link in output_directory.iterdir():
        if _is_published_link(link) and link.name not in names:
            link.unlink()


def _is_published_link(path: Path) -> bool:
    return path.is_symlink() and path.readlink() == Path(CURRENT_LINK, path.name)
