"""Every limit of the server, and that one client cannot hold up the rest."""
import resource
import socket
import threading
import urllib.error
import urllib.request

import pytest

from harness import run, wait_until
from tables import assert_serves, limits, pair, play_round, refused
from wire import Client, Connection, Refused, frame, varint

LARGE_MAP = "S" + "\n".join(["*" * 64] * 64)[1:]


def test_frame_size(start_server):
    server = start_server(*limits(frame_bytes=2000))
    ada = Client(server.port, "Ada")
    fits = frame("watch", match="x" * 1994)
    assert len(fits) == len(varint(2000)) + 2000
    ada.socket.sendall(fits)
    ada.settle()
    ada.socket.sendall(varint(2001))
    with refused("BAD_FRAME", "2000 bytes", closing=True):
        ada.settle()
    stranger = Connection(server.port)
    stranger.socket.sendall(varint(1025))
    assert "1024 bytes" in stranger.expect("error").text


def test_a_frame_that_would_swell_in_memory_is_refused(server):
    with refused("BAD_FRAME", closing=True):
        Client(server.port, "Eve").ask("create", game="rps", seats=[{}] * 60_000)


def test_name_and_chat_length(server):
    with refused("BAD_NAME", "32 characters", closing=True):
        Client(server.port, "å" * 33)
    ada = Client(server.port, "å" * 32)
    code = ada.create("rps").match
    with refused("LIMIT", "300 characters"):
        ada.ask("chat", match=code, text="å" * 301)
    ada.send("chat", match=code, text="å" * 300)
    assert ada.expect("said").text == "å" * 300


def test_chat_rate(start_server):
    ada = Client(start_server(*limits(chats_per_minute=1)).port, "Ada")
    code = ada.create("rps").match
    ada.send("chat", match=code, text="one")
    with refused("TOO_FAST", "1 lines a minute"):
        ada.ask("chat", match=code, text="two")


def test_messages_are_limited_but_a_due_move_never_is(start_server):
    ada = Client(start_server(*limits(messages_per_second=2)).port, "Ada")
    ada.create("rps", ["mine", "mine"], {"rounds": 200})
    with refused("TOO_FAST", "2 a second"):
        for _ in range(100):
            ada.settle()
    assert ada.play(lambda state: "rock").outcomes[0].score == 100
    ada.socket.sendall(frame("ping") * 200)
    with refused("TOO_FAST", "kept sending", closing=True):
        ada.expect("lobby")


def test_connections_in_all_and_per_address(start_server):
    server = start_server(*limits(connections=3, connections_per_address=2))
    clients = [Client(server.port, "Ada"), Client(server.port, "Bo")]
    assert "Your address" in Connection(server.port).expect("error").text
    clients.append(Client(server.port, "Cy", source="127.0.0.2"))
    assert "server is full" in Connection(server.port, "127.0.0.3").expect("error").text
    clients[0].close()
    server.expect("Ada at 127.0.0.1 is gone")
    assert_serves(server)


def test_matches_in_all_per_address_and_per_connection(start_server):
    server = start_server(*limits(matches=4, matches_per_address=3, matches_per_connection=2))
    ada, bo = Client(server.port, "Ada"), Client(server.port, "Bo")
    cy = Client(server.port, "Cy", source="127.0.0.2")
    for client, room, words in [(ada, 2, "One connection"), (bo, 1, "Your address"),
                                (cy, 1, "The server")]:
        codes = [client.create("rps").match for _ in range(room)]
        with refused("LIMIT", words):
            client.create("rps")
    with refused("LIMIT", "One connection"):
        ada.ask("watch", match=codes[0])
    cy.send("leave", match=codes[0])
    cy.create("rps")


def test_a_class_of_300_behind_one_address_fits(start_server):
    server = start_server("--quiet")
    pupils = [Client(server.port, f"pupil {number}") for number in range(300)]
    for pupil in pupils:
        pupil.create("reverse", settings={"list": "2,1"})
    assert all(pupil.play(lambda state: "2").outcomes[0].score == 1 for pupil in pupils)


def test_time_to_say_hello_is_not_renewed_by_a_trickle(start_server):
    connection = Connection(start_server(*limits(hello_ms=100)).port)
    connection.socket.sendall(varint(1000))
    connection.socket.settimeout(0.02)
    with refused("LIMIT", "No login came", closing=True):
        for _ in range(999):
            try:
                connection.expect("greeting")
            except TimeoutError:
                connection.socket.sendall(b"\0")


def test_a_dead_peer_is_noticed_and_its_seat_waits_for_the_grace_time(start_server):
    server = start_server(*limits(heartbeat_ms=500, grace_ms=50))
    ada, bo, code = pair(server)
    bo.expect("table", lambda table: table.seats[0].away and not table.seats[0].fault)
    assert [outcome.fault for outcome in bo.expect("result").outcomes] == ["left", ""]
    server.expect("Ada at 127.0.0.1 is gone: A ping got no answer.")


@pytest.mark.parametrize("limit", ["output_bytes", "all_output_bytes"])
def test_a_client_that_does_not_read_is_dropped_and_delays_nobody(start_server, limit):
    server = start_server(*limits(**{limit: 100_000}))
    ada, eve = Client(server.port, "Ada"), Client(server.port, "Eve")
    eve.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    code = ada.create("sheep", ["mine"], {"map": LARGE_MAP, "tick_ms": 0, "ticks": 400}).match
    eve.ask("watch", match=code)
    assert ada.play(lambda state: "stay").outcomes[0].score == 10
    server.expect("Eve at 127.0.0.1 is gone: It does not read")


def test_a_match_ends_while_another_client_floods(start_server):
    server = start_server(*limits(messages_per_second=100_000_000))
    eve = Client(server.port, "Eve")
    done = threading.Event()
    burst = frame("pong") * 100_000

    def flood():
        while not done.is_set():
            eve.socket.sendall(burst)

    flooder = threading.Thread(target=flood)
    flooder.start()
    try:
        ada, bo, _ = pair(server, rounds=20)
        for _ in range(20):
            play_round(ada, bo)
        assert ada.expect("result").outcomes[0].score == 20
        assert flooder.is_alive()
    finally:
        done.set()
        flooder.join()


def test_running_out_of_file_descriptors_is_survived(server):
    ada, bo, _ = pair(server, rounds=1)
    resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, (32, 32))
    crowd = [Connection(server.port) for _ in range(40)]
    server.expect("new connections must wait")
    play_round(ada, bo)
    assert ada.expect("result").outcomes[0].score == 1
    for connection in crowd:
        connection.close()
    assert_serves(server)


@pytest.mark.parametrize("argument, words", [("matches", "KEY=VALUE"), ("hats=3", "'hats'"),
                                             ("matches=0", "from 1 to")])
def test_a_bad_limit_is_named(argument, words):
    assert words in run("parlor-server", "--limit", argument, status=2).stderr


def test_health_and_metrics(start_server):
    server = start_server("--http", "127.0.0.1:0")
    url = server.expect("metrics at").split()[-1]
    assert_serves(server)

    def get(address, **options):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(urllib.request.Request(address, **options)).read().decode()

    assert get(url.replace("metrics", "healthz")) == "ok\n"
    wait_until(lambda: "parlor_connections 0\n" in get(url))
    assert {"parlor_moves_total 6", "parlor_matches_finished_total 1",
            "# TYPE parlor_moves_total counter"} <= set(get(url).splitlines())
    with pytest.raises((urllib.error.URLError, ConnectionError)):
        get(url, headers={"X-Padding": "x" * 9000})


def test_sigterm_tells_clients_and_the_log_tells_the_story(server):
    ada, bo, code = pair(server, rounds=1)
    play_round(ada, bo)
    ada.expect("result")
    log = server.stop()
    with pytest.raises(Refused, match="STOPPING"):
        ada.expect("pong")
    for line in ["Ada logged in from 127.0.0.1", f"match {code} of rps started: Ada, Bo",
                 f"match {code} of rps ended: Ada 1, Bo 0", "stopped with 0 unfinished matches"]:
        assert line in log
