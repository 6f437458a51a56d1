"""The report and the Superset dashboard in headless Chromium. `make test-dashboards` runs these."""

import os
import shutil
import socket
import subprocess
import time

import pytest
from harness import DATA, PROJECT, build, load_example_vars
from playwright.sync_api import sync_playwright

OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return build(tmp_path_factory.mktemp("demo"), {})


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE_FLAGS)
        yield browser.new_page(viewport={"width": 1320, "height": 1400})


@pytest.mark.parametrize("data", ["demo", "online_retail"])
def test_the_report_renders_offline_without_errors(page, demo, tmp_path, data):
    if data != "demo" and not DATA.exists():
        pytest.skip(f"the public data sets are not in {DATA}")
    report = (demo if data == "demo" else build(tmp_path, load_example_vars(data))).directory / "published/report.html"
    errors, requests = [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    page.wait_for_timeout(2000)
    assert page.locator("[data-figure] .plot-container").count() == page.locator("[data-figure]").count() >= 9
    assert (errors, requests) == ([], [report.as_uri()])
    page.screenshot(path=tmp_path / "report.png", full_page=True)


def test_superset_shows_the_published_figures(page, demo, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    database, base_url = demo.directory / "published/regulars.duckdb", f"http://127.0.0.1:{port}"
    command = [PROJECT / "dashboards/superset/start.sh", PROJECT / ".superset", database, str(port)]
    server = subprocess.Popen(command, env=os.environ | {"SUPERSET_HOME": str(tmp_path)})
    try:
        while server.poll() is None and not is_listening(port):
            time.sleep(1)
        statuses = []
        page.route(lambda url: not url.startswith(base_url), lambda route: route.abort())
        page.on("response", lambda response: statuses.append(response.status) if "chart/data" in response.url else None)
        page.goto(f"{base_url}/login/")
        page.fill("#username", "admin")
        page.fill("#password", (tmp_path / "password").read_text().strip())
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(f"{base_url}/superset/dashboard/regulars/")
        page.get_by_text("recommendations:discover").wait_for(timeout=90_000)
        page.get_by_text("rows_read").first.wait_for()
        page.wait_for_timeout(3000)
        page.screenshot(path=tmp_path / "superset.png")
        assert statuses == [200] * 9
        assert page.get_by_text(f"{len(demo.query('select * from customer_360')) / 1000:.3g}k").count()
    finally:
        server.terminate()
