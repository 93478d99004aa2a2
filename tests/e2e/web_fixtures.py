"""Gateways and a browser, for tests that name this module in `pytest_plugins`."""
import sys

import pytest

from browser import ABSENT, Browser
from gateway import Gateway
from harness import Process
from programs import write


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


@pytest.fixture(scope="module")
def chromium():
    if ABSENT:
        pytest.skip(ABSENT)
    running = Browser()
    yield running
    running.quit()


@pytest.fixture
def browser(chromium):
    """Fails the test if a page's script threw."""
    yield chromium
    chromium.driver.get("about:blank")
    assert chromium.script_errors() == []
