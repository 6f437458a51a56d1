"""The package version, and the input detection of `regulars init`."""

import tomllib

import yaml
from harness import PROJECT

from regulars.cli.proposal import propose_input
from regulars.simulation import simulate_inputs, simulate_shop


def test_the_three_version_declarations_match():
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["version"] == version
    assert f'PACKAGE_VERSION = "{version}"' in (PROJECT / "python_models/staging/library_check.py").read_text()


def test_init_detects_every_input_type():
    for name, table in simulate_inputs(simulate_shop(20)).items():
        assert propose_input(list(table.columns), PROJECT / "examples").input == name
