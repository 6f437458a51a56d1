"""Regulars installed outside its checkout: from a wheel with `regulars init`, and from git into another project."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml
from harness import PROJECT, build, try_build
from support import copy_project, get_error_text, get_public_models, write_inputs

from regulars.simulation import simulate_inputs, simulate_shop

UV = (sys.executable, "-m", "uv")


def run_command(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def install_library(requirement, directory):
    """Install `requirement` into `directory` without dependencies, and return a context that sets PYTHONPATH to it."""
    # Files are copied because a test edits one, which through a hard link would change uv's cache.
    run_command(
        *UV,
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--link-mode=copy",
        "--target",
        directory,
        requirement,
    )
    return patch.dict(os.environ, PYTHONPATH=str(directory))


def test_a_wheel_install_builds_customer_360_from_a_workbook(tmp_path):
    run_command(
        *UV, "build", "--python", sys.executable, "--wheel", "--out-dir", tmp_path, copy_project(tmp_path / "source")
    )
    shutil.rmtree(tmp_path / "source")
    lines = simulate_shop(60).order_lines
    names = {"customer_id": "Customer No", "ordered_at": "Invoice Date", "product_id": "SKU", "quantity": "Qty"}
    lines.rename(columns=names).assign(Price=lines.amount / lines.quantity).drop(columns="amount").to_excel(
        tmp_path / "sales.xlsx"
    )
    with install_library(next(tmp_path.glob("*.whl")), tmp_path / "site"):
        init = [tmp_path / "site/bin/regulars", "init", "sales.xlsx", "--into", "shop"]
        assert 'amount: \'"Qty" * "Price"\'' in run_command(*init, cwd=tmp_path)
        assert str(tmp_path / "site") in (tmp_path / "shop/packages.yml").read_text()
        built = build(tmp_path / "shop", {}, "--selector", "daily", project=tmp_path / "shop")
        with pytest.raises(subprocess.CalledProcessError):
            run_command(*init, cwd=tmp_path)
    total = built.query("select sum(monetary) as total from main_regulars.customer_360").total[0]
    assert total == pytest.approx(lines.dropna().amount.sum())
    assert (tmp_path / "shop/published/report.html").exists()


def test_a_git_install_builds_every_module_from_host_refs_and_sources(tmp_path):
    repository, shop = copy_project(tmp_path / "regulars"), tmp_path / "shop"
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "all"],
    ):
        run_command("git", *command, cwd=repository)
    inputs = write_inputs(tmp_path, **simulate_inputs(simulate_shop(150)))
    tables = [{"name": name, "config": {"meta": {"external_location": f"'{path}'"}}} for name, path in inputs.items()]
    settings = {name: f"source('raw', '{name}')" for name in inputs} | {"regulars_customers": "ref('customers')"}
    host_files = {
        "dbt_project.yml": yaml.dump(
            {"name": "shop", "profile": "regulars", "flags": {"send_anonymous_usage_stats": False}, "vars": settings}
        ),
        "packages.yml": yaml.dump({"packages": [{"git": repository.as_uri(), "warn-unpinned": False}]}),
        "profiles.yml": (PROJECT / "profiles.yml").read_text(),
        "models/sources.yml": yaml.dump({"sources": [{"name": "raw", "tables": tables}]}),
        # These names are also used by Regulars.
        "models/customers.sql": "select * from {{ source('raw', 'regulars_customers') }}",
        "models/settings.sql": "select {{ literal() }} as own",
        "macros/own.sql": "{% macro literal() %}1{% endmacro %}",
    }
    for name, text in host_files.items():
        (shop / name).parent.mkdir(parents=True, exist_ok=True)
        (shop / name).write_text(text)
    with install_library(f"git+{repository.as_uri()}", tmp_path / "site"):
        run_command(Path(sys.executable).with_name("dbt"), "deps", cwd=shop)
        built = build(tmp_path, {}, "--write-json", project=shop)
        assert {"customer_uplift", "review_sentiment", "load_shapes", "event_funnel"} < get_public_models(
            tmp_path
        ).keys()
        parents = json.loads((tmp_path / "target/manifest.json").read_text())["parent_map"]
        assert parents["model.regulars.raw_customers"] == ["model.shop.customers"]
        assert built.query("select count(monetary) as buyers from main_regulars.customer_360").buyers[0] > 140
        assert "demo" not in " ".join(built.query("show all tables").name)

        metadata = next((tmp_path / "site").glob("*.dist-info")) / "METADATA"
        metadata.write_text(metadata.read_text().replace("\nVersion: ", "\nVersion: 9"))
        message = get_error_text(try_build(tmp_path, {}, "--select", "library_check", "int_segment_fits", project=shop))
    assert "the dbt package is version 0.1.0, and the Python library is 90.1.0" in message
