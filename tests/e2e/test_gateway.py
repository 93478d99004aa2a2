"""parlor web, spoken to as its page speaks: what it relays, guards and limits."""
import json
import os
import resource
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from gateway import Visitor
from harness import PATIENCE, Process, command, run, wait_until
from programs import processes_with
from tables import limits
from wire import Client

pytest_plugins = ["web_fixtures"]


def connect(gateway, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", gateway.port), PATIENCE, (source, 0))


def answer_to(connection, request=b"GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n"):
    """The status, or None if the connection is closed without one."""
    try:
        connection.sendall(request)
        words = connection.recv(4096).split()
    except ConnectionError:
        return None
    return int(words[1]) if words else None


def test_a_visitor_plays_and_chats_with_a_client_of_the_server(server, gateway):
    ada, bo = gateway.enter("Åda"), Client(server.port, "Bo")
    code = ada.create("rps", 2, rounds=1)
    bo.ask("join", match=code)
    state = ada.next("state")
    assert (state["legal"], state["view"]["rps"]["last"]) == (["rock", "paper", "scissors"], None)
    bo.send("chat", match=code, text='"}\\ data: 猪')
    assert ada.next("said") == {"match": code, "name": "Bo", "text": '"}\\ data: 猪'}
    ada.send(move={"match": code, "seat": 0, "turn": 1, "move": "paper"})
    bo.move(bo.due(), "rock")
    assert [(each["name"], each["score"]) for each in ada.next("result")["outcomes"]] == \
        [("Åda", 1), ("Bo", 0)]


def test_the_servers_rules_hold_for_visitors(server, gateway):
    ada, bo = gateway.enter("Ada"), gateway.enter("Bo")
    code = ada.create("rps", 2, own=2)
    bo.send(request=7, move={"match": code, "seat": 0, "turn": 1, "move": "rock"})
    assert bo.next("error")["code"] == "NOT_YOUR_SEAT"
    assert gateway.call("/api/enter", {"name": "ADA"}, 409)["code"] == "name"
    assert gateway.call("/api/enter", {"name": " "}, 400)["code"] == "name"
    assert "32 characters" in gateway.call("/api/enter", {"name": "x" * 5000}, 400)["error"]


def test_visitors_are_guests(server, gateway):
    owner = Client(server.port, "Owner")
    owner.register("correct horse")
    owner.close()
    assert gateway.call("/api/enter", {"name": "Owner"}, 409)["code"] == "name"
    assert "guests" in gateway.enter("Ada").call("send", {"enrol": {}}, 400)["error"]


def test_with_no_server_named_it_starts_its_own(start_gateway):
    ada = start_gateway().enter("Ada")
    ada.call("add-bot", {"match": ada.create("pigtail", 2), "bot": "counter"})
    assert ada.next("state")["view"]["pigtail"]["deck"] == [13] * 4


@pytest.mark.parametrize("body", [
    b"", b"{", b"\xff", b"[" * 100000, {}, [1], {"nonsense": {}}, {"chat": {"text": 5}},
    {"move": {"turn": -1}}, {"chat": {"text": "a\0b"}}, [{"get_lobby": {}}] * 33],
    ids=lambda body: repr(body)[:20])
def test_what_is_no_message_is_refused_and_the_visit_goes_on(gateway, body):
    ada = gateway.enter("Ada")
    assert ada.call("send", body, 400)["error"]
    ada.send(get_lobby={})
    assert ada.next("lobby")["players"] == 1


def test_other_origins_and_host_names_are_refused(server, start_gateway):
    gateway = start_gateway("--host", "parlor.test", server=server)
    ada = gateway.enter("Ada")
    for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Host": "other.test"},
                    {"Content_Type": "text/plain"}, {"Sec_Fetch_Site": "cross-site"}):
        assert ada.call("exit", {}, 403, **headers)["code"] == "origin"
        gateway.call("/api/enter", {"name": "Eve"}, 403, **headers)
    assert ada.call("visitor", Origin=gateway.url.rstrip("/"))["name"] == "Ada"
    assert gateway.call("/api/about", Host="parlor.test")["url"] == "http://parlor.test/"
    assert "page.js" in gateway.call("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document")


def test_only_its_own_files_and_visitors_are_served(gateway):
    for path in ("/../Makefile", "/page/main.js", "/api/"):
        gateway.call(path, status=404)
    for path in ("/api/events", "/api/events?visitor=guess", "/api/events?%"):
        gateway.call(path, status=401)
    gateway.enter("Ada").call("exit", status=405)


def test_a_rooms_password_is_asked_for(tmp_path, start_server, start_gateway):
    (tmp_path / "password").write_text("sesame\n")
    gateway = start_gateway(server=start_server("--password-file", tmp_path / "password",
                                                *limits(guesses_per_minute=6)))
    assert "has a password" in gateway.call("/api/enter", {"name": "Ada"}, 403)["error"]
    assert gateway.call("/api/enter", {"name": "Ada", "password": "no"}, 403)["code"] == "password"
    gateway.enter("Ada", password="sesame")
    # All come from one address, and must not slow it for one visitor's guesses.
    for _ in range(30):
        gateway.call("/api/enter", {"name": "Eve", "password": "no"}, 403)
    assert gateway.enter("Bo", password="sesame").name == "Bo"


def test_watch_only_lets_nobody_play_or_chat(server, start_gateway):
    code = Client(server.port, "Ada").create("rps", ["mine", "open"]).match
    visitor = start_gateway("--watch-only", server=server).enter("Bo")
    assert visitor.name == "Spectator"
    visitor.send(watch={"match": code})
    assert visitor.next("table")["match"] == code
    for message in ({"join": {"match": code}}, {"chat": {"match": code, "text": "hi"}}):
        assert "only for watching" in visitor.call("send", message, 400)["error"]
    visitor.call("add-bot", {"match": code, "bot": "random"}, 403)


def test_headers_and_bodies_have_limits(gateway):
    ada = gateway.enter("Ada")
    ada.call("visitor", Cookie="x" * 7000)
    with connect(gateway) as connection:
        assert answer_to(connection, b"GET / HTTP/1.1\r\nCookie: " + b"x" * 9000) in (400, 413)
    ada.call("send", b'{"get_lobby":{}}'.ljust(128 * 1024))
    with connect(gateway) as connection:
        assert answer_to(connection, b"POST /api/enter HTTP/1.1\r\nHost: localhost\r\n"
                                     b"Content-Length: 131073\r\n\r\n") == 413


def test_a_visitor_who_sends_too_much_is_slowed_and_no_other(gateway):
    ada, bo = gateway.enter("Ada"), gateway.enter("Bo")

    def is_slowed():
        with gateway.open(f"/api/send?visitor={ada.token}", b"[]".ljust(128 * 1024)) as response:
            return response.status == 429

    wait_until(is_slowed, "a refusal")
    bo.call("send", b"[]".ljust(128 * 1024))


def test_a_request_must_arrive_in_time_but_a_stream_may_last(server, start_gateway):
    gateway = start_gateway(*limits(request_ms=1500), server=server)
    ada = gateway.enter("Ada")
    with connect(gateway) as silent, connect(gateway) as dripping:
        dripping.sendall(b"GET / HTTP/1.1\r\nX: ")

        def is_dropped():
            try:
                dripping.sendall(b"x")
            except ConnectionError:
                return True

        wait_until(is_dropped, "the slow request to be dropped")
        assert silent.recv(1) == b""
    assert ada.create("reverse", 1)


def test_connections_have_limits(server, start_gateway):
    gateway = start_gateway(*limits(connections=3, connections_per_address=2), server=server)
    held, statuses = [], []
    for source in (1, 1, 1, 2, 3):
        held.append(connect(gateway, f"127.0.0.{source}"))
        statuses.append(answer_to(held[-1]))
    assert statuses == [200, 200, None, 200, None]
    held[0].close()
    wait_until(lambda: answer_to(connect(gateway)) == 200, "room for one more")


def test_it_serves_again_after_running_out_of_file_descriptors(gateway):
    resource.prlimit(gateway.popen.pid, resource.RLIMIT_NOFILE, (32, 32))
    held = [connect(gateway) for _ in range(40)]
    wait_until(lambda: len(os.listdir(f"/proc/{gateway.popen.pid}/fd")) >= 32, "the last one")
    for connection in held[:-1]:
        connection.close()
    assert answer_to(held[-1]) == 200


@pytest.mark.parametrize("limit", ["visitors", "visitors_per_address"])
def test_visitors_have_limits(server, start_gateway, limit):
    gateway = start_gateway(*limits(**{limit: 1}), server=server)
    ada = gateway.enter("Ada")
    assert gateway.call("/api/enter", {"name": "Bo"}, 503)["code"] == "full"
    ada.call("exit", {})
    assert gateway.enter("Bo").name == "Bo"


def test_a_visit_with_no_stream_ends_after_the_idle_time(server, start_gateway):
    gateway = start_gateway(*limits(idle_ms=1500), server=server)
    ada, bo = gateway.enter("Ada"), gateway.enter("Bo")
    bo.send(join={"match": ada.create("rps", 2)})
    bo.next("state")
    ada.stream.close()
    bo.next("table", lambda table: table["seats"][0]["away"])
    ada.call("visitor", status=401)


def test_the_bots_of_absent_visitors_make_way(server, start_gateway):
    gateway = start_gateway(*limits(bots=2, bots_kept_ms=0), server=server)
    ada, bo, cy = (gateway.enter(name) for name in ("Ada", "Bo", "Cy"))
    hers, his, theirs = (visitor.create("rps", 2) for visitor in (ada, bo, cy))
    for visitor, match in ((ada, hers), (bo, his)):
        visitor.call("add-bot", {"match": match, "bot": "random"})
        visitor.next("state")
    cy.call("add-bot", {"match": theirs, "bot": "random"}, 503)
    bo.stream.close()
    wait_until(lambda: gateway.open(f"/api/add-bot?visitor={cy.token}",
                                    {"match": theirs, "bot": "random"}).status == 200)
    cy.next("state")
    wait_until(lambda: not processes_with(his), "his bot to end")
    assert processes_with(hers)


def test_a_secret_and_a_name_make_the_same_player_again(gateway):
    secret = "s" * 32
    ada = gateway.enter("Ada", secret=secret)
    refusal = gateway.call("/api/enter", {"name": "ADA", "secret": secret}, 409)
    assert "already in" in refusal["error"]
    assert gateway.enter("Bo", secret=secret).token != ada.token
    ada.call("exit", {})
    assert gateway.enter("Ada", secret=secret).token == ada.token
    gateway.call("/api/enter", {"name": "Cy", "secret": secret[1:]}, 400)


def test_a_known_token_is_no_use_until_the_server_has_let_its_owner_in(server, gateway):
    arrival = {"name": "Ada", "secret": "s" * 32}
    ada = gateway.enter(**arrival)
    ada.call("exit", {})
    server.popen.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        try:
            tries = [pool.submit(gateway.open, "/api/enter", arrival) for _ in range(2)]
            assert next(as_completed(tries)).result().status == 409
            ada.call("events", status=401)
        finally:
            server.popen.send_signal(signal.SIGCONT)
    assert sorted(each.result().status for each in tries) == [200, 409]
    ada.call("visitor")


def test_visitors_start_only_built_in_bots_and_only_so_many(tmp_path, server, start_gateway):
    gateway = start_gateway(*limits(bots=3, bots_per_visitor=2), server=server)
    ada, bo = gateway.enter("Ada"), gateway.enter("Bo")
    hers, his = ada.create("sheep", 8), bo.create("sheep", 8)

    def add(visitor, match, status=200, bot="grazer"):
        return visitor.call("add-bot", {"match": match, "bot": bot}, status).get("error")

    for bot in (f"exec:touch {tmp_path}/ran", "bot/starters/starter.py", "--help", "counter"):
        add(ada, hers, 400, bot)
    assert not (tmp_path / "ran").exists()
    add(ada, his, 409)
    add(ada, hers), add(ada, hers)
    assert "one visitor may (2)" in add(ada, hers, 503)
    add(bo, his)
    assert "as many bots as it may (3)" in add(bo, his, 503)
    wait_until(lambda: len(processes_with(hers)) == 2, "her bots")
    ada.call("exit", {})
    wait_until(lambda: not processes_with(hers), "her bots to end")
    add(bo, his)
    gateway.stop()
    wait_until(lambda: not processes_with(his), "his bots to end")


def test_a_stalled_browser_is_cut_off_and_delays_nobody(gateway):
    ada, stalled = gateway.enter("Ada"), gateway.enter("Stalled")
    meadow = "\n".join(["S" + "*" * 63] + ["*" * 64] * 63)  # 60 kB of JSON a tick
    code = ada.create("sheep", 1, map=meadow, tick_ms=0, ticks=150)
    stalled.send(watch={"match": code})
    stalled.next("table")
    for turn in range(1, 151):
        assert ada.next("state")["turn"] == turn
        ada.send(move={"match": code, "seat": 0, "turn": turn, "move": "stay"})
    ada.next("result")
    assert not stalled.call("visitor")["streaming"]
    stalled.listen()
    stalled.send(watch={"match": code})
    assert stalled.next("result")["outcomes"][0]["name"] == "Ada"


def test_a_class_comes_into_a_locked_room_at_once(tmp_path, start_server, start_gateway):
    (tmp_path / "password").write_text("sesame\n")
    gateway = start_gateway(server=start_server("--password-file", tmp_path / "password"))

    def enter(number):
        with gateway.open("/api/enter", {"name": f"{number}", "password": "sesame"}) as response:
            assert response.status in (200, 429)
            return response.status == 200 and json.load(response)["name"]

    with ThreadPoolExecutor(20) as pool:
        names = list(pool.map(lambda number: wait_until(lambda: enter(number)), range(100)))
    assert names == [str(number) for number in range(100)]


def test_a_seat_outlasts_a_restart_of_the_server(tmp_path, start_server, start_gateway):
    server = start_server(store=tmp_path / "store")
    ada = start_gateway(server=server).enter("Ada")
    code = ada.create("reverse", 1, list="2,1")
    server.kill()
    ada.next("gateway", lambda news: news["status"] == "retrying")
    start_server(store=tmp_path / "store", port=server.port)
    ada.next("gateway", lambda news: news["status"] == "ready")
    ada.send(join={"match": code})
    ada.send(move={"match": code, "seat": 0, "turn": 1, "move": "2"})
    assert ada.next("result")["outcomes"][0]["score"] == 1


def answers(visitor, message, count):
    """Sends a message so many times, and gives what the server says to each."""
    for _ in range(count):
        visitor.send(**message)
        events = (json.loads(line[len("data: "):]) for line in visitor.stream if line.strip())
        answer = next(event for event in events if "said" in event or "error" in event)
        yield answer["error"]["code"] if "error" in answer else "said"


def test_its_own_server_limits_each_visitor(start_gateway):
    gateway = start_gateway()
    for name in "Eve", "Ada":
        visitor = gateway.enter(name)
        chat = {"chat": {"match": visitor.create("rps", 2), "text": "hello"}}
        heard = list(answers(visitor, chat, 100))
        assert heard[:10] == ["said"] * 10 and heard.count("TOO_FAST") > 50


def test_a_class_at_one_address_comes_in_and_plays(start_gateway):
    gateway = start_gateway()
    pupils = [gateway.enter(f"pupil {number}") for number in range(300)]
    for first, second in zip(pupils[::2], pupils[1::2]):
        code = first.create("rps", 2, rounds=1)
        second.send(join={"match": code})
        for seat, pupil in enumerate((first, second)):
            turn = pupil.next("state", lambda state: state.get("legal")).get("turn", 0)
            pupil.send(move={"match": code, "seat": seat, "turn": turn, "move": "rock"})
        assert len(first.next("result")["outcomes"]) == 2


@pytest.mark.parametrize("own_server", [True, False])
def test_one_visitors_wrong_codes_do_not_lock_out_the_room(start_server, start_gateway, own_server):
    gateway = start_gateway(server=None if own_server else start_server())
    for visit in range(100):
        with gateway.open("/api/enter", {"name": f"Eve {visit}"}, source="127.0.0.2") as response:
            if response.status != 200:
                break
            eve = Visitor(gateway, json.load(response))
        if set(answers(eve, {"join": {"match": "AAAAAA"}}, 15)) == {"TOO_FAST"}:
            break
    assert 15 < visit < 99, "coming in again must not renew the guesses"
    ada, bo = gateway.enter("Ada", source="127.0.0.3"), gateway.enter("Bo", source="127.0.0.4")
    ada.send(create={"game": "rps", "seats": [{"mine": True}, {}], "unlisted": True})
    code = ada.next("table")["match"]
    bo.send(join={"match": code})
    assert bo.next("state")["match"] == code


def test_bad_options_and_a_missing_server_are_named(server, gateway):
    assert "visitors=800" in run("parlor", "web", "--limit", "x=1", status=2).stderr
    assert "whole number" in run("parlor", "web", "--limit", "bots=-1", status=2).stderr
    assert "in use" in run("parlor", "web", "--listen", gateway.address, status=1).stderr
    server.stop()
    assert "Cannot reach a server" in run("parlor", "--server", server.address, "web",
                                          status=1).stderr


def test_on_a_lan_it_prints_the_address_and_its_qr_code():
    alone = ["unshare", "--map-root-user", "--net", "sh", "-ec",
             "ip link set lo up; ip link add one type veth peer name two; ip link set two up;"
             'ip address add 10.9.8.7/24 dev one; ip link set one up; exec "$@"', "sh"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot make a network namespace")
    gateway = Process([*alone, *command("parlor", "web", "--lan")])
    try:
        gateway.expect("listening on 0.0.0.0:7880")
        gateway.expect("Open https://10.9.8.7:7880/ in a browser.")
        gateway.expect("█ █▀▀▀█ █")
    finally:
        gateway.popen.terminate()
    gateway.finish()
