"""The gateway's HTTPS, across a cable between two namespaces."""
import contextlib
import http.client
import json
import socket
import sys

import pytest

from browser import ABSENT, Browser
from certificates import make_certificate, trusting_context
from harness import PATIENCE, wait_until
from lan import GUEST, HOST
from programs import STARTERS, write
from proxy import proxy

PLACE = f"{HOST}:7880"
WARNING_HELP = "the browser warns"


def fetch(path, body=None, tls=True, place=PLACE, headers={}):
    connection = http.client.HTTPSConnection(place, timeout=PATIENCE, context=trusting_context()) \
        if tls else http.client.HTTPConnection(place, timeout=PATIENCE)
    connection.request("POST" if body else "GET", path, body and json.dumps(body),
                       {"Content-Type": "application/json", "Connection": "close", **headers})
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    return answer


def play(guest, script, *arguments, **options):
    return guest.run(sys.executable, "-IS", script, *arguments, STARTERS / "starter.py", "--game",
                     "rps", "--set", "rounds=2", **options)


@pytest.fixture
def browser(guest):
    if ABSENT:
        pytest.skip(ABSENT)
    opened = Browser(reaching=[HOST, GUEST])
    yield opened
    opened.quit()


def pass_warning(browser, url):
    def is_warned():
        with contextlib.suppress(Exception):  # some drivers report the warning as an error
            browser.open(url)
        return browser.texts("#proceed-link")

    wait_until(is_warned, "the warning")  # a cable that has just come up can cost the first request
    # The warning may ignore a press that comes while it is still loading.
    wait_until(lambda: browser.run("const link = document.querySelector('#proceed-link');"
                                   "link?.click(); return !link && location.protocol == 'https:'"))


def test_plain_http_from_another_machine_is_only_sent_on(host, guest):
    gateway = host.serve("parlor", "web", "--lan")
    gateway.expect(f"Open https://{PLACE}/")
    gateway.expect(WARNING_HELP)
    moved = fetch("/qr.svg?match=ABCDEF", tls=False)
    assert (moved.status, moved.getheader("Location")) == \
        (307, f"https://{PLACE}/qr.svg?match=ABCDEF")
    assert fetch("/api/enter", {"name": "ada"}, tls=False).status == 403
    assert fetch("/", tls=False, headers={"X-Forwarded-Proto": "https"}).status == 403
    assert fetch("/api/enter", {"name": "ada"}).status == 200
    assert fetch("/api/enter", {"name": "a" * 200_000}).status == 413
    with host.inside():
        for tls in False, True:
            about = json.loads(fetch("/api/about", tls=tls, place="127.0.0.1:7880").text)
            assert about["url"] == f"https://{PLACE}/" and WARNING_HELP in about["warning_help"]


def test_an_unfinished_handshake_is_dropped_and_frees_its_place(host, guest):
    host.serve("parlor", "web", "--lan", "--limit", "request_ms=1000", "--limit", "connections=1")
    stalled = socket.create_connection((HOST, 7880), PATIENCE)
    stalled.sendall(b"\x16\x03\x01")
    assert stalled.recv(1) == b""
    assert fetch("/").status == 200


def test_metrics_are_encrypted_too(host, guest):
    host.serve("parlor-server", "--store", "none", "--http", HOST).expect("https://")
    assert fetch("/healthz", place=f"{HOST}:7879").text == "ok\n"
    assert fetch("/metrics", place=f"{HOST}:7879", tls=False).status == 307


def test_a_browser_follows_an_old_link_past_the_warning_and_plays(host, guest, browser):
    host.serve("parlor", "web", "--lan")
    pass_warning(browser, f"http://{PLACE}/#projector")
    browser.wait(".address", PLACE)
    browser.wait(".waiting", WARNING_HELP)
    browser.come_in(f"https://{PLACE}/", "ada")
    code = browser.create("rps", rounds=1)
    browser.wait(".invitation", f"https://{PLACE}/#join/{code}")
    browser.wait(".invitation", WARNING_HELP)
    browser.add_bot("random")
    browser.press("button", "rock")
    browser.wait(".result")


def test_links_work_behind_a_proxy_with_a_path_prefix(host, guest, browser, tmp_path, monkeypatch):
    host.serve("parlor", "web", "--lan")
    certificate = make_certificate(tmp_path, "proxy", GUEST)
    url = f"https://{GUEST}:8443/games/parlor/"
    with proxy((GUEST, 8443), "/games/parlor", PLACE, certificate):
        pass_warning(browser, url)
        browser.come_in(url, "ada")
        browser.wait(".command", f"parlor_connect.py {url} ")
        code = browser.create("rps")
        assert browser.wait(".invitation", f"{url}#join/{code}").endswith(code)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        script = write(tmp_path / "connect.py", fetch("/parlor_connect.py").text)
        assert f"Watch it at {url}#watch/" in play(guest, script, url).finish()
    about = fetch("/api/about", headers={"X-Forwarded-Prefix": "/games",
                                         "Referer": "https://elsewhere.example/page"})
    assert json.loads(about.text)["url"] == f"https://{PLACE}/games/"


def test_parlor_connect_knows_its_gateways_key(host, guest, tmp_path):
    gateway = host.serve("parlor", "web", "--lan")
    script = write(tmp_path / "connect.py", fetch("/parlor_connect.py").text)
    gateway.kill()
    gateway = host.serve("parlor", "web", "--lan")
    assert "Watch it at https://" in play(guest, script, PLACE).finish()
    gateway.kill()
    certificate, key = make_certificate(tmp_path, "other", HOST)
    gateway = host.serve("parlor", "web", "--lan", "--cert", certificate, "--key", key)
    assert "does not have the key" in play(guest, script, f"https://{PLACE}/").finish(1)
    gateway.kill()
    host.serve("parlor", "web", "--lan", "--no-tls")
    assert "does not use encryption" in play(guest, script, f"http://{PLACE}/").finish(1)
    play(guest, script, "--no-tls", f"http://{PLACE}/").finish()


def test_with_no_tls_no_password_is_asked_for_sent_or_taken(host, guest, tmp_path):
    room = write(tmp_path / "room", "sesame")
    host.serve("parlor-server", "--lan", "--store", "none", "--password-file", room)
    # By its address on the network, so that the gateway's own link stays encrypted.
    host.serve("parlor", "--server", HOST, "web", "--lan", "--no-tls").expect("not encrypted")
    for password in "", "sesame":
        refusal = fetch("/api/enter", {"name": "ada", "password": password}, tls=False)
        assert (refusal.status, json.loads(refusal.text)["code"]) == (403, "unencrypted")
    script = write(tmp_path / "connect.py", fetch("/parlor_connect.py", tls=False).text)
    assert "was not sent" in play(guest, script, "--password-file", room, PLACE).finish(1)
    with host.inside():
        assert fetch("/api/enter", {"name": "ada", "password": "sesame"}, tls=False,
                     place="127.0.0.1:7880").status == 200
