"""Atomic replacement of the published directory."""

import pytest

from regulars.publishing.output_directory import replace_directory


def test_only_published_files_are_replaced_or_removed(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    for build_id, names in [("1", ["a", "b"]), ("2", ["a"])]:
        with replace_directory(tmp_path, build_id) as staged:
            for name in names:
                (staged / name).write_text(build_id)
    with pytest.raises(FileExistsError, match="did not publish"), replace_directory(tmp_path, "3") as staged:
        (staged / "mine.txt").write_text("theirs")
    assert {path.name: path.read_text() for path in tmp_path.glob("[!.]*")} == {"a": "2", "mine.txt": "mine"}
