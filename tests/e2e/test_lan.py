"""Finding servers and hosting, between two network namespaces joined by one cable."""
import http.client
import json
import re

from harness import PATIENCE
from lan import HOST
from programs import write


def find(machine):
    return machine.start("parlor", "find").finish()


def test_find_lists_a_lan_server_and_its_command_works(machines):
    host, guest = machines
    assert "No server answered" in find(guest)
    server = host.start("parlor-server", "--lan", "--store", "none", "--name", "Room 12")
    typed = re.search("parlor (--server .*)", server.expect("parlor --server"))[1].split()
    guest.start("parlor", *typed, "play", "rps").expect("match ")
    assert re.search(rf"{HOST}:7878 +Room 12 +\d+\.\d+\.\d+ +1\n", find(guest))


def test_a_friend_finds_the_host_in_the_menu(machines, terminal, tmp_path):
    host, guest = machines
    ada = terminal("--name", "ada", prefix=host.prefix)
    ada.see("Lobby")
    ada.press("o").see("How should browsers connect", "Nobody else can read along")
    ada.press("Enter").see(f"parlor --server {HOST}", f"https://{HOST}:7880/", "█ ▀▀▀▀▀ █",
                           "Advanced", "you quit")
    ada.press("Enter", "n", "s").see(f"parlor --server {HOST} join")

    # Somebody else hosted at that address before.
    write(tmp_path / f"xdg/state/parlor/known-servers/{HOST}:7878", "0" * 64)
    bo = terminal("--name", "bo", prefix=guest.prefix)
    bo.see("Lobby")
    bo.press("f").see(rf"{HOST}:7878 +\d player")
    bo.press("Enter").see("has changed", "trust the new key")
    bo.press("t").see("ada, 1 open seat")
    bo.press("Tab", "Enter")
    ada.see("bo is choosing")
    ada.press("C-c").see("end the room's server")
    ada.press("n").see("bo is choosing")
    ada.press("C-c").see("end the room's server")
    ada.press("y").ends()
    bo.see("The evening is over")


def test_the_menus_host_runs_the_room_and_a_browser_hears_of_its_end(host, guest, terminal):
    ada = terminal("--name", "ada", prefix=host.prefix)
    ada.see("Lobby")
    ada.press("o").see("No warning, no encryption")
    ada.press("2").see(f"http://{HOST}:7880/")
    page = http.client.HTTPConnection(HOST, 7880, timeout=PATIENCE)
    page.request("POST", "/api/enter", '{"name": "bo"}', {"Content-Type": "application/json"})
    page.request("GET", f"/api/events?visitor={json.load(page.getresponse())['token']}")
    events = page.getresponse()
    ada.press("Enter", "p").see(r"ada \(host\)", "bo")
    ada.press("Down", "m").see(r"bo \(muted\)")
    ada.press("n").type("Friday").see("ada at Friday")
    ada.press("l").see("locked")
    ada.press("q", "q", "y").ends()
    assert any(b"The evening is over" in line for line in events)


def test_the_host_may_choose_no_warning_and_no_encryption_for_browsers(host, guest, terminal):
    ada = terminal("--name", "ada", prefix=host.prefix)
    ada.see("Lobby")
    ada.press("o").see("No warning, no encryption")
    ada.press("2").see(f"http://{HOST}:7880/", "not encrypted")
    page = http.client.HTTPConnection(HOST, 7880)
    page.request("GET", "/")
    assert b"Parlor" in page.getresponse().read()
    assert "only encrypted" in guest.start("parlor", "--server", HOST, "--no-tls", "list").finish(1)
