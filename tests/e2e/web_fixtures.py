"""Gateways and a browser, for tests that name this module in `pytest_plugins`."""
import pytest

from browser import ABSENT, Browser
from gateway import Gateway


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
