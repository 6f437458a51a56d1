import os
import shutil

import fork_server
import harness
import pytest
from support import copy_project

os.environ["DBT_LOG_LEVEL_FILE"] = "none"  # the tests read stdout, and the debug log slows every build
SLOWEST_FILES = [
    "test_demo",
    "test_tasks",
    "test_campaigns",
    "test_actions",
    "test_value",
    "test_publishing",
    "test_stored_state",
    "test_model_contract",
    "test_hard_cases",
    "test_package",
    "test_against_pandas",
    "test_events_and_reviews",
    "test_recommendations",
    "test_subscriptions",
]


def pytest_collection_modifyitems(items):
    """Schedule slow files first and unit tests last, so that the xdist workers finish together."""
    items.sort(
        key=lambda item: (item.path.parent.name == "unit", [*SLOWEST_FILES, item.path.stem].index(item.path.stem))
    )


@pytest.fixture(scope="module", autouse=True)
def use_fork_server():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(harness, "run_build", fork_server.run_build)
        yield


@pytest.fixture(scope="session")
def core(tmp_path_factory):
    """The project cut down to its inputs and core, which dbt parses in a third of the time."""
    project = copy_project(tmp_path_factory.mktemp("core") / "project")
    for module in [*project.glob("models/*/"), *project.glob("python_models/*/")]:
        if module.name not in ("staging", "core"):
            shutil.rmtree(module)
    (project / "python_models/_python_models.yml").unlink()
    return project
