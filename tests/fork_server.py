"""Runs each `dbt build` in a new process, forked from one that has imported the libraries and filled dbt's caches."""

import multiprocessing
import os
import resource
import sys
import time
from importlib import import_module

import harness
import yaml
from harness import PROJECT
from harness import run_build as run_build_in_subprocess

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["fork_server_preload"])
# Build arguments that undo `write_single_thread_profile`, for tests of memory use.
ALL_DUCKDB_THREADS = ("--profiles-dir", ".")


def get_interpreter_variables():
    names = [name for name in os.environ if name.startswith(("PYTHON", "LANG", "LC_", "TZ")) and name != "PYTHONPATH"]
    return {name: os.environ[name] for name in names}


INTERPRETER_VARIABLES = get_interpreter_variables()
PYTHON_PATH = os.environ.get("PYTHONPATH")


def can_fork():
    """Only on Linux is a fork safe after the imports, and variables like PYTHONWARNINGS need a new interpreter."""
    return sys.platform == "linux" and get_interpreter_variables() == INTERPRETER_VARIABLES


def write_single_thread_profile(project, directory):
    """Copy the profile of `project` to `directory` with one DuckDB thread, as each xdist worker has one core."""
    profiles = yaml.safe_load((project / "profiles.yml").read_text())
    profiles["regulars"]["outputs"]["duckdb"]["config_options"]["threads"] = 1
    directory.mkdir(exist_ok=True)
    (directory / "profiles.yml").write_text(yaml.dump(profiles))
    return directory


def replace_library(directory):
    """Import `regulars` from `directory`, in place of the preloaded checkout."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "regulars"]:
        del sys.modules[name]
    sys.path.insert(0, directory)
    assert import_module("regulars").__file__.startswith(directory)


class BuildProcess(CONTEXT.Process):
    """A `dbt build`, with the part of the interface of `subprocess.Popen` that the tests use."""

    def __init__(self, directory, settings, arguments, project):
        super().__init__()
        self.command, self.environment = harness.prepare_build(directory, settings, *arguments)
        self.environment |= {
            "DBT_PROFILES_DIR": str(write_single_thread_profile(project, directory / "profile")),
            "DBT_WRITE_JSON": "false",  # a test that reads manifest.json passes --write-json
            "DBT_STATIC_PARSER": "false",  # slower than rendering a cached template
        }
        self.project, self.output_path, self.peak_kilobytes = project, directory / "output.txt", CONTEXT.RawValue("q")
        self.output_path.write_text("")
        python_path = os.environ.get("PYTHONPATH")
        self.library_directory = python_path if python_path != PYTHON_PATH else None

    def run(self):
        from dbt.cli.main import cli
        from dbt_common.invocation import reset_invocation_id

        with self.output_path.open("w") as output:
            os.dup2(output.fileno(), sys.stdout.fileno())
            os.dup2(output.fileno(), sys.stderr.fileno())
        os.chdir(self.project)
        os.environ.clear()
        os.environ.update(self.environment)
        if self.library_directory:
            replace_library(self.library_directory)
        sys.argv = self.command
        reset_invocation_id()
        try:
            cli()
        finally:
            self.peak_kilobytes.value = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()
        return self.exitcode


def start_build(directory, settings, *arguments, project=PROJECT):
    """Equivalent to `harness.start_build`."""
    if not can_fork():
        return harness.start_build(directory, settings, *arguments, project=project)
    process = BuildProcess(directory, settings, arguments, project)
    process.start()
    return process


def run_build(directory, settings, *arguments, project):
    """Equivalent to `harness.run_build`."""
    if not can_fork():
        return run_build_in_subprocess(directory, settings, *arguments, project=project)
    started = time.perf_counter()
    process = start_build(directory, settings, *arguments, project=project)
    return process.wait() == 0, time.perf_counter() - started, process.peak_kilobytes.value * 1024 / 1e9
