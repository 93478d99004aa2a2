"""Finding servers and hosting, between two network namespaces joined by one cable."""
import re
import subprocess

import pytest

from harness import Process, command

HOST = "192.168.77.1"


@pytest.fixture
def machines():
    """For the host and a guest, the words that run a command there. Neither has a default route."""
    if subprocess.run(["unshare", "--net", "ip", "link", "add", "type", "veth"],
                      capture_output=True).returncode:
        pytest.skip("no right to make network namespaces")
    holders = [Process(["unshare", "--net", "sh", "-c", "echo ready; read line"]) for _ in range(2)]
    try:
        for holder in holders:
            holder.expect("ready")
        host, guest = (["nsenter", f"--net=/proc/{holder.popen.pid}/ns/net"] for holder in holders)
        subprocess.run([*host, "ip", "link", "add", "cable", "type", "veth", "peer", "name",
                        "cable", "netns", str(holders[1].popen.pid)], check=True)
        for machine, address in (host, HOST), (guest, "192.168.77.2"):
            subprocess.run([*machine, "ip", "-batch", "-"], check=True, text=True,
                           input=f"address add {address}/24 dev cable\n"
                                 "link set cable up\nlink set lo up\n")
        yield host, guest
    finally:
        for holder in holders:
            holder.kill()


def find(machine):
    return Process([*machine, *command("parlor", "find")]).finish()


def test_find_lists_a_lan_server_and_its_command_works(machines):
    host, guest = machines
    assert "No server answered" in find(guest)
    server = Process([*host, *command("parlor-server", "--lan", "--store", "none", "--name",
                                      "Room 12")])
    try:
        typed = re.search("parlor (--server .*)", server.expect("parlor --server"))[1].split()
        player = Process([*guest, *command("parlor", *typed, "play", "rps")])
        player.expect("match ")
        assert re.search(rf"{HOST}:7878 +Room 12 +\d+\.\d+\.\d+ +1\n", find(guest))
        player.kill()
    finally:
        server.kill()


def test_a_friend_finds_the_host_in_the_menu_and_a_browser_is_served(machines, terminal):
    host, guest = machines
    ada = terminal("--name", "ada", prefix=host)
    ada.see("Lobby")
    ada.press("o").see(f"parlor --server {HOST}", f"http://{HOST}:7880/", "█ ▀▀▀▀▀ █")
    page = Process([*guest, "python3", "-c", "import urllib.request as web; print(web.build_opener("
                    f"web.ProxyHandler({{}})).open('http://{HOST}:7880/').read())"]).finish()
    assert "Parlor" in page
    ada.press("Enter", "n", "s").see(f"parlor --server {HOST} join")

    bo = terminal("--name", "bo", prefix=guest)
    bo.see("Lobby")
    bo.press("f").see(rf"{HOST}:7878 +\d player")
    bo.press("Enter").see("ada, 1 open seat")
    bo.press("Tab", "Enter")
    ada.see("bo is choosing")
    ada.press("C-c").ends(130)
    bo.see("Reconnecting")
