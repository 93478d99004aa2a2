"""Encryption between the server and its clients, across a cable between two namespaces."""
import contextlib
import os
import re
import socket
import subprocess
import sys

import pytest

from certificates import GoBetween, make_certificate
from harness import ROOT, run
from lan import GUEST, HOST
from programs import write
from wire import Client, Connection, Refused, frame

PORT = 7878
PLAY = "play", "rps", "--vs", "random", "--set", "rounds=1"


def parlor(*arguments, server=HOST, **options):
    return run("parlor", "--server", server, *arguments, **options)


def serve(host, *arguments, store="none", **options):
    return host.serve("parlor-server", "--lan", "--store", store, *arguments, **options)


def stop(process):
    process.popen.terminate()
    process.finish()


def test_nothing_on_the_cable_can_be_read(host, guest):
    serve(host)
    with contextlib.closing(GoBetween((GUEST, PORT), (HOST, PORT))) as tap:
        played = parlor("--name", "Adalbert", *PLAY, "--private", server=GUEST, input="rock\n")
    code = re.search(r"match (\w+)", played.stdout)[1]
    assert len(tap.seen) > 1000
    assert not any(word in tap.seen for word in (b"Adalbert", b"random", code.encode()))


def test_a_plain_client_is_told_what_to_do_unless_it_is_on_loopback(host, guest):
    serve(host)
    with pytest.raises(Refused, match="NEEDS_TLS: .*Upgrade Parlor"):
        Client(PORT, "ada", host=HOST)
    assert "leave out --no-tls" in parlor("--no-tls", "list", status=1).stderr
    with host.inside():
        assert Client(PORT, "ada").welcome.name == "ada"
        assert Client(PORT, "bo", tls=True).welcome.name == "bo"


def test_a_plain_frame_that_begins_as_tls_does_is_still_plain(server):
    hello = frame("hello", protocol=1, name="sixteen letters.")
    assert hello[0] == 0x16
    connection = Connection(server.port)
    connection.socket.sendall(hello[:1])
    Client(server.port, "bo")  # so the server has looked at the lone byte
    connection.socket.sendall(hello[1:])
    assert connection.expect("greeting").protocol == 1


def test_a_burst_larger_than_any_buffer_is_answered_whole(start_server):
    server = start_server("--limit", "messages_per_second=1000000")
    ada = Client(server.port, "ada", tls=True)
    ada.socket.sendall(b"".join(frame("ping", request=n) for n in range(1, 20001)))
    assert [ada.read().request for _ in range(20000)] == list(range(1, 20001))


def test_no_tls_must_be_chosen_at_both_ends(host, guest):
    server = serve(host, "--no-tls")
    server.expect(f"parlor --server {HOST} --no-tls")
    assert "does not use encryption" in parlor("list", status=1).stderr
    server.expect("The client wants encryption")
    parlor("--no-tls", *PLAY, input="rock\n")


def test_a_forwarded_port_on_loopback_is_encrypted_too(host, guest):
    serve(host)
    with contextlib.closing(GoBetween(("127.0.0.1", PORT), (HOST, PORT))):
        parlor(*PLAY, server="127.0.0.1", input="rock\n")


def test_the_key_is_kept_and_a_changed_one_is_refused_until_it_is_forgotten(host, guest, tmp_path):
    keys = []
    for store in tmp_path / "store.db", tmp_path / "store.db", "none", "none":
        server = serve(host, store=store)
        keys.append(server.expect("Its key is").split()[-1])
        if len(keys) == 3:
            refusal = parlor("--name", "Adalbert", "list", status=1).stderr
            assert keys[-1][:16] in refusal and "has changed" in refusal
            assert "has changed" in run("parlor-bot", "random", "--server", HOST, "--game", "rps",
                                        status=1).stderr
            assert "has changed" in parlor("web", status=1).stderr
            run("parlor", *re.search("'parlor (.*)'", refusal)[1].split())
        parlor("list")
        stop(server)
        assert "Adalbert" not in server.output
    assert keys[0] == keys[1] != keys[2] == keys[3]
    assert (tmp_path / "xdg/state/parlor/server.pem").stat().st_mode & 0o777 == 0o600


def test_a_changed_key_is_taken_if_an_authority_vouches_for_that_host(host, guest, tmp_path,
                                                                      monkeypatch):
    authority = make_certificate(tmp_path, "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority[0]))
    for name, address, status in ("first", HOST, 0), ("renewed", HOST, 0), ("other", GUEST, 1):
        certificate, key = make_certificate(tmp_path, name, address, authority)
        server = serve(host, "--cert", certificate, "--key", key)
        parlor("list", status=status)
        stop(server)


def test_a_guests_token_follows_the_servers_key_and_not_the_id_that_it_names(host, guest, tmp_path):
    def matches(server):
        return parlor("--name", "ada", "history", "--json", server=server).stdout.count('"game"')

    serve(host, store=tmp_path / "store.db")
    parlor("--name", "ada", *PLAY, "--private", input="rock\n")
    with contextlib.closing(GoBetween(("127.0.0.1", PORT), (HOST, PORT))):
        assert matches("127.0.0.1") == 1  # another address, with the same key
    certificate = make_certificate(tmp_path, "between")
    with contextlib.closing(GoBetween((GUEST, PORT), (HOST, PORT), certificate)):
        assert matches(GUEST) == 0
    assert matches(HOST) == 1


def test_a_go_between_cannot_pass_a_login_on(host, guest, tmp_path):
    room, own = write(tmp_path / "room", "sesame"), write(tmp_path / "own", "a long password")
    serve(host, "--password-file", room)
    ada = "--name", "ada", "--password-file", room, "--account-file", own
    parlor(*ada, "register")
    certificate = make_certificate(tmp_path, "between")
    with contextlib.closing(GoBetween((GUEST, PORT), (HOST, PORT), certificate)) as between:
        assert "password is wrong" in parlor(*ada, "list", server=GUEST, status=1).stderr
    assert b"ada" in between.seen
    assert Client(PORT, "ada", password="a long password", room_password="sesame", host=HOST,
                  tls=True).welcome.registered


def test_an_account_signature_for_another_certificate_is_refused(server):
    class Misled(Client):
        certificate = bytes(32)

    Client(server.port, "ada", tls=True).register("a long password")
    with pytest.raises(Refused, match="NAME_TAKEN"):
        Misled(server.port, "ada", password="a long password", tls=True)


def test_a_full_server_says_so_in_tls_and_drops_an_unfinished_handshake(host, guest):
    serve(host, "--limit", "connections=1", "--limit", "hello_ms=1000")
    stalled = socket.create_connection((HOST, PORT))
    stalled.sendall(b"\x16\x03\x01")
    assert "The server is full" in parlor("list", status=1).stderr
    assert stalled.recv(1) == b""


@pytest.mark.parametrize("certificate, key, status, words", [
    ("a.crt", None, 2, "go together"), ("a.crt", "b.key", 1, "does not belong"),
    ("a.key", "a.crt", 1, "a.key holds no certificate"), ("a.crt", "a.crt", 1, "no private key"),
    ("a.crt", "locked.key", 1, "has a passphrase"), ("none.crt", "a.key", 1, "Cannot read")])
def test_a_bad_certificate_is_refused_with_its_cause(tmp_path, certificate, key, status, words):
    make_certificate(tmp_path, "a"), make_certificate(tmp_path, "b")
    subprocess.run("openssl pkey -in a.key -aes128 -passout pass:word -out locked.key".split(),
                   cwd=tmp_path, check=True)
    assert words in run("parlor-server", "--listen", ":0", "--store", "none", "--cert", certificate,
                        *["--key", key] * bool(key), cwd=tmp_path, status=status).stderr


def test_the_manuals_python_client_logs_in_and_notices_a_changed_key(host, guest, tmp_path):
    source = re.search("```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)[1]
    subprocess.run(["protoc", f"-I{ROOT / 'proto'}", f"--python_out={tmp_path}",
                    *(ROOT / "proto").glob("*.proto")], check=True)
    client = sys.executable, write(tmp_path / "client.py", source), HOST
    server = serve(host)
    assert guest.run(*client, cwd=tmp_path).finish() == "Ada"
    stop(server)
    serve(host, store=tmp_path / "another.db")
    assert "has changed" in guest.run(*client, cwd=tmp_path).finish(1)


def test_a_competition_runs_over_rediss_as_the_manual_says(host, guest, tmp_path, monkeypatch):
    recipe = re.search("```\n(.*?)```", (ROOT / "docs/many-machines.md").read_text(), re.S)[1]
    monkeypatch.setenv("REDISCLI_AUTH", os.urandom(8).hex())
    recipe = re.sub("export .*\n", "", recipe).replace("192.168.1.5", HOST)
    # A PID namespace, so that Redis ends with its shell.
    redis = host.run("unshare", "--pid", "--kill-child", "sh", "-ec", recipe, cwd=tmp_path)
    redis.expect("Ready to accept connections")
    url = f"rediss://{HOST}:6380"
    contest = "run", "pigtail", "counter", "random", "--games", 2, "--out", tmp_path / "out"
    guest.start("parlor-arena", "worker", "--queue", url, "--no-sandbox")
    run("parlor-arena", *contest, "--queue", url)
    plain = "parlor-arena", "worker", "--no-sandbox", "--queue", f"redis://{HOST}:6380"
    assert "Use rediss://" in run(*plain, status=2).stderr
    assert "use rediss://" in run(*plain, "--no-tls", status=1).stderr
    write(tmp_path / f"xdg/state/parlor/known-servers/{HOST}:6380", "0" * 64)
    assert f"parlor forget {HOST}:6380" in run(*plain[:-1], url, status=1).stderr
