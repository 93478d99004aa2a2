"""Restarts, a full disk, and stores that cannot be used."""
import resource
import sqlite3
import stat
from contextlib import closing

import pytest

from harness import run
from tables import limits, pair, play_round, refused
from wire import Client, Connection, frame, pb


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


def come_back(server, *clients, **hello):
    return [Client(server.port, client.name, client.token, resume=True, **hello)
            for client in clients]


def test_a_move_that_was_told_of_survives_a_kill(start_server, store):
    server = start_server(store=store)
    ada, bo, code = pair(server, rounds=2)
    play_round(ada, bo)
    ada.move(ada.due(), "paper")
    bo.expect("moved", lambda moved: moved.turn == 2)
    server.kill()
    ada, bo = come_back(start_server(store=store), ada, bo)
    assert not ada.expect("state").legal
    bo.move(bo.due(), "rock")
    assert [outcome.score for outcome in ada.expect("result").outcomes] == [2, 0]


def test_a_waiting_match_survives_and_stays_private(start_server, store):
    server = start_server(store=store)
    ada = Client(server.port, "Ada")
    code = ada.create("rps", unlisted=True).match
    server.kill()
    server = start_server(store=store)
    bo = Client(server.port, "Bo")
    assert not bo.ask("get_lobby").tables
    with refused("NAME_TAKEN", closing=True):
        Client(server.port, "Ada")
    assert bo.ask("join", match=code).phase == pb.PLAYING
    assert come_back(server, ada)[0].due().view.rps.rounds == 100


def test_after_a_restart_clocks_wait_up_to_the_grace_time(start_server, store):
    server = start_server(store=store)
    ada, bo, code = pair(server, "pigtail", move_ms=600, bank_ms=0)
    server.kill()
    bo, = come_back(start_server(*limits(grace_ms=1500), store=store), bo)
    assert [outcome.fault for outcome in bo.expect("result").outcomes] == ["left", ""]


def test_after_a_restart_ticks_wait_for_every_sheep(start_server, store):
    server = start_server(store=store)
    ada, bo, code = pair(server, "sheep", map="S..", tick_ms=10, ticks=10_000)
    server.kill()
    server = start_server(store=store)
    ada, = come_back(server, ada)
    step = ada.expect("state").step
    metronome = Client(server.port, "Metronome")
    metronome.create("sheep", ["mine"], {"map": "S..", "tick_ms": 10, "ticks": 10})
    metronome.expect("result")
    assert not ada.ask("get_views", match=code, seat=-1, **{"from": step + 1}).states
    come_back(server, bo)
    ada.expect("state", lambda state: state.step > step)


def test_the_journal_does_not_grow_with_finished_matches(start_server, store):
    server = start_server("--quiet", store=store)
    ada, bo, code = pair(server, rounds=2)
    play_round(ada, bo)
    churn = Client(server.port, "Churn")
    large_map = "S" + "\n".join(["." * 64] * 64)[1:]
    for _ in range(1200):  # 5 MB of journal
        match = churn.create("sheep", ["mine"], {"map": large_map, "tick_ms": 0, "ticks": 1}).match
        churn.socket.sendall(frame("move", match=match, turn=1, move="stay"))
        churn.expect("result")
        churn.unread.clear()
    server.kill()
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("SELECT sum(length(page)) FROM journal").fetchone()[0] < 2_200_000
    ada, bo = come_back(start_server(store=store), ada, bo)
    play_round(ada, bo)
    assert ada.expect("result").outcomes[0].score == 2


def test_a_full_disk_pauses_play_with_a_message_and_loses_nothing(start_server, store):
    server = start_server(store=store)
    ada, bo, code = pair(server, rounds=2)
    first_states = ada.due(), bo.due()
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    ada.move(first_states[0], "rock")
    assert "disk may be full" in bo.expect("error").text
    assert not [message for message in bo.unread if message.HasField("moved")]
    bo.move(first_states[1], "scissors")
    assert Connection(server.port).expect("error").code == pb.Error.PAUSED

    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert bo.due().view.rps.last.theirs == "rock"
    server.kill()
    ada, bo = come_back(start_server(store=store), ada, bo)
    play_round(ada, bo)
    assert ada.expect("result").outcomes[0].score == 2


def change_by_sql(sql):
    def change(store):
        with closing(sqlite3.connect(store)) as database:
            database.executescript(sql)
    return change


def zero_a_page(store):
    with open(store, "r+b") as file:
        file.seek(2 * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize("spoil, words", [
    (change_by_sql("PRAGMA user_version = 99"), "newer Parlor"),
    (change_by_sql("PRAGMA application_id = 1"), "not a Parlor store"),
    (change_by_sql("UPDATE journal SET page = x'ffff'"), "damaged"),
    (change_by_sql("DROP TABLE matches"), "damaged"),
    (zero_a_page, "damaged"),
    (lambda store: store.write_bytes(store.read_bytes()[:5000]), "damaged"),
    (lambda store: store.write_text("a shopping list\n" * 50), "damaged"),
])
def test_a_store_that_cannot_be_used_is_refused_and_left_untouched(start_server, store, spoil,
                                                                   words):
    server = start_server(store=store)
    pair(server)
    server.stop()
    spoil(store)
    before = store.read_bytes()
    error = run("parlor-server", "--listen", "127.0.0.1:0", "--store", store, status=1).stderr
    assert str(store) in error and words in error
    assert store.read_bytes() == before


def test_a_second_parlor_says_why_it_has_no_history(start):
    start("parlor", "play", "reverse").expect("match ")
    assert "another parlor of yours" in run("parlor", "history", status=1).stderr


def test_a_store_is_its_owners_and_one_servers_alone(start_server, store):
    start_server(store=store)
    assert {stat.S_IMODE(path.stat().st_mode) for path in store.parent.glob("store.db*")} == {0o600}
    error = run("parlor-server", "--listen", "127.0.0.1:0", "--store", store, status=1).stderr
    assert "in use by another server" in error
