"""Fixtures that give each test its own folders, servers and processes."""
from contextlib import ExitStack

import pytest

from harness import Process, Server, command
from lan import guest, host, machines  # noqa: F401 (fixtures)
from terminal import Terminal


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    for kind in ("DATA", "STATE", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "xdg" / kind.lower()))
    monkeypatch.delenv("PARLOR_SERVER", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def start():
    """start(program, *arguments) gives a Process that ends with the test."""
    processes = []

    def start_process(program, *arguments, **options):
        processes.append(Process(command(program, *arguments), **options))
        return processes[-1]

    yield start_process
    for process in processes:
        process.kill()


@pytest.fixture
def start_server():
    """start_server(*arguments, store=, port=) gives a Server, which must stop cleanly."""
    servers = []

    def start_one(*arguments, **options):
        servers.append(Server(*arguments, **options))
        return servers[-1]

    yield start_one
    for running in servers:
        if running.popen.returncode is None:
            running.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def queue(start):
    """queue(server, bot, *arguments, rounds=) gives a parlor-bot that queues for rps."""
    def start_bot(server, bot, *arguments, rounds=10):
        return start("parlor-bot", bot, "--server", server.address, "--game", "rps",
                     "--set", f"rounds={rounds}", *arguments)
    return start_bot


@pytest.fixture
def terminal():
    """terminal(*arguments) gives a Terminal that ends with the test."""
    with ExitStack() as opened:
        yield lambda *arguments, **options: opened.enter_context(Terminal(*arguments, **options))
