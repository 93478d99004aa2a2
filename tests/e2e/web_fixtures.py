"""Gateways and a browser, for tests that name this module in `pytest_plugins`."""
import os
import sys

import pytest

from browser import Browser
from browser_engines import ENGINES
from gateway import Gateway
from harness import Process
from programs import write

# If it is set, only the tests that use a browser run, and in that one.
CHOSEN_ENGINE = os.environ.get("PARLOR_BROWSER")


@pytest.fixture
def start_gateway():
    """start_gateway(*arguments, server=) gives a Gateway, which must stop cleanly."""
    gateways = []

    def start_one(*arguments, **options):
        gateways.append(Gateway(*arguments, **options))
        return gateways[-1]

    yield start_one
    for gateway in gateways:
        gateway.stop()


@pytest.fixture
def gateway(server, start_gateway):
    return start_gateway(server=server)


@pytest.fixture
def connect(tmp_path, request):
    """connect(gateway, *arguments) runs it with no package but the standard library in reach."""
    processes = []

    def start(gateway, *arguments, url=None, prelude=""):
        # A copy each, as an earlier one may still be loading.
        script = write(tmp_path / f"parlor_connect_{len(processes)}.py",
                       prelude + gateway.call("/parlor_connect.py"))
        processes.append(Process([sys.executable, "-IS", script, url or gateway.url,
                                  *map(str, arguments)], cwd=tmp_path))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()


@pytest.fixture(scope="session")
def running_browser():
    engine = CHOSEN_ENGINE or "chromium"
    if ENGINES[engine].absent():
        pytest.skip(ENGINES[engine].absent())
    running = Browser(engine)
    yield running
    running.quit()


@pytest.fixture
def browser(running_browser):
    """Fails the test if a page's script threw."""
    yield running_browser
    running_browser.close_other_tabs()
    running_browser.driver.get("about:blank")
    assert running_browser.script_errors() == []


def pytest_collection_modifyitems(items):
    if CHOSEN_ENGINE:
        items[:] = [item for item in items if "running_browser" in item.fixturenames]
