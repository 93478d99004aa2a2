"""Two network namespaces joined by one cable. Neither has a default route."""
import contextlib
import ctypes
import subprocess

import pytest

from harness import Process, command

HOST, GUEST = "192.168.77.1", "192.168.77.2"


class Machine:
    def __init__(self, cleanup):
        self._cleanup = cleanup
        self.holder = Process(["unshare", "--net", "sh", "-c", "echo ready; read line"])
        cleanup.callback(self.holder.kill)
        self.holder.expect("ready")
        self._namespace = f"/proc/{self.holder.popen.pid}/ns/net"
        self.prefix = ["nsenter", f"--net={self._namespace}"]

    def run(self, *words, **options):
        process = Process([*self.prefix, *map(str, words)], **options)
        self._cleanup.callback(process.kill)
        return process

    def start(self, program, *arguments, **options):
        return self.run(*command(program, *arguments), **options)

    def serve(self, program, *arguments, **options):
        process = self.start(program, *arguments, **options)
        process.expect("listening on")
        return process

    @contextlib.contextmanager
    def inside(self):
        """The sockets, threads and processes that this thread makes meanwhile are here."""
        set_namespace = ctypes.CDLL(None).setns
        with open("/proc/thread-self/ns/net") as home, open(self._namespace) as here:
            assert set_namespace(here.fileno(), 0) == 0
            try:
                yield
            finally:
                assert set_namespace(home.fileno(), 0) == 0


@pytest.fixture
def machines():
    """The host and a guest."""
    if subprocess.run(["unshare", "--net", "ip", "link", "add", "type", "veth"],
                      capture_output=True).returncode:
        pytest.skip("no right to make network namespaces")
    with contextlib.ExitStack() as cleanup:
        host, guest = Machine(cleanup), Machine(cleanup)
        host.run("ip", "link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns",
                 guest.holder.popen.pid).finish()
        for machine, address in (host, HOST), (guest, GUEST):
            subprocess.run([*machine.prefix, "ip", "-batch", "-"], check=True, text=True,
                           input=f"address add {address}/24 dev cable\n"
                                 # A late IPv6 address would make Chromium drop its requests.
                                 "link set cable addrgenmode none\n"
                                 "link set cable up\nlink set lo up\n")
        yield host, guest


@pytest.fixture
def host(machines):
    return machines[0]


@pytest.fixture
def guest(machines):
    """The test itself runs on this one."""
    with machines[1].inside():
        yield machines[1]
