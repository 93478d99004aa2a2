"""What was confirmed is on the disk. The servers here run on one that keeps only synced writes."""
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from harness import ROOT, run, wait_until
from tables import pair, play_round, registered, start_match, win
from wire import REPLAY_HEADER, Client, pb

pytest_plugins = ["web_fixtures"]


@pytest.fixture(scope="session")
def fake_disk_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("disk") / "fake_disk.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/e2e/fake_disk.c"], check=True)
    return library


class Machine:
    def __init__(self, folder, library, start_server):
        self.folder, self.library, self.start_server = folder, library, start_server
        self.kept = folder / "disk" / "kept"
        self.kept.mkdir(parents=True)
        self.boot(0)

    def boot(self, port):
        self.server = self.start_server(store=self.folder / "live" / "store.db", port=port, env={
            **os.environ, "LD_PRELOAD": str(self.library), "FAKE_DISK": str(self.kept.parent),
            "ASAN_OPTIONS": "verify_asan_link_order=0"})

    @contextmanager
    def disk(self, trouble):
        (self.kept.parent / trouble).touch()
        try:
            yield
        finally:
            (self.kept.parent / trouble).unlink(missing_ok=True)

    def cut_power(self):
        self.server.kill()
        (self.kept.parent / "slow").unlink(missing_ok=True)
        shutil.rmtree(self.folder / "live")
        (self.kept / "store.db-journal").unlink(missing_ok=True)  # the fake disk misses removals
        shutil.copytree(self.kept, self.folder / "live")
        with closing(sqlite3.connect(self.folder / "live" / "store.db")) as database, database:
            database.execute("UPDATE server SET boot_id = boot_id || ' before'")
        shutil.rmtree(self.kept)
        shutil.copytree(self.folder / "live", self.kept)
        self.boot(self.server.port)
        return self.server

    def wait_for_moves_on_disk(self):
        wait_until(lambda: (self.kept / "store.db-wal").read_bytes() ==
                   (self.folder / "live" / "store.db-wal").read_bytes(), "a sync")


@pytest.fixture
def machine(tmp_path, fake_disk_library, start_server):
    return Machine(tmp_path, fake_disk_library, start_server)


def kinds(client):
    return {message.WhichOneof("body") for message in client.unread}


def test_an_account_survives_from_the_moment_that_it_is_told(machine):
    Client(machine.server.port, "Ada").register("a")
    assert Client(machine.cut_power().port, "Ada", password="a").welcome.registered


def test_a_result_survives_from_the_moment_that_it_is_told(machine):
    ada, bo = registered(machine.server, "Ada", "Bo")
    result = win(ada, bo)
    eve = Client(machine.cut_power().port, "Eve")
    assert eve.record(result.match).outcomes == result.outcomes
    assert [r.rating for r in eve.ask("get_ratings", game="rps").ratings] == [1516, 1484]


def test_moves_reach_the_disk_unasked(machine):
    ada, bo, code = pair(machine.server, rounds=9)
    play_round(ada, bo)
    ada.due()
    machine.wait_for_moves_on_disk()
    assert Client(machine.cut_power().port, "Ada", ada.token, resume=True).due().turn == 2


def test_a_slow_disk_holds_up_only_what_must_wait_for_it(machine):
    ada, bo, code = pair(machine.server, rounds=1)
    eve, cy = Client(machine.server.port, "Eve"), Client(machine.server.port, "Cy")
    with machine.disk("slow"):
        play_round(ada, bo)
        bo.settle()
        ada.settle()
        eve.ask("watch", match=code)
        eve.send("get_record", match=code)
        cy.send("get_history")
        start_match(ada, bo, settings={"rounds": 50})
        for _ in range(20):
            play_round(ada, bo)
        ada.settle()
        assert "result" not in kinds(ada) and not kinds(eve)
        for waiter in (eve, cy):
            waiter.socket.setblocking(False)
            with pytest.raises(BlockingIOError):
                waiter.socket.recv(1)
            waiter.socket.setblocking(True)
    assert ada.expect("result") == eve.expect("result")
    assert eve.expect("record_part").data and not cy.expect("history").matches


def test_a_failed_sync_pauses_play_and_confirms_nothing(machine):
    ada, bo, code = pair(machine.server, rounds=1)
    ada.move(ada.due(), "rock")
    last = bo.due()
    bo.expect("moved")
    machine.wait_for_moves_on_disk()
    with machine.disk("broken"):
        bo.move(last, "scissors")
        assert ada.expect("error").code == pb.Error.PAUSED
        assert "result" not in kinds(ada)
    result = ada.expect("result")
    assert Client(machine.cut_power().port, "Eve").record(code).outcomes == result.outcomes


def test_a_kill_leaves_a_match_rated_and_a_power_cut_does_not(machine):
    ada, bo = registered(machine.server, "Ada", "Bo")
    code = start_match(ada, bo).match
    machine.server.kill()
    machine.boot(0)
    assert Client(machine.server.port, "Eve").ask("watch", match=code).rated
    machine.cut_power().stop()
    machine.boot(0)
    table = Client(machine.server.port, "Eve").ask("watch", match=code)
    assert not table.rated and "lost the latest moves" in table.rating_note


STRICT_BOT = """import json, sys
for turn, line in enumerate(sys.stdin, 1):
    assert json.loads(line)["turn"] == turn
    print("rock", flush=True)
"""


@pytest.mark.parametrize("bot", ["champion", "strict.py", "through the gateway"])
def test_a_bot_plays_on_from_an_earlier_turn(machine, start, start_gateway, connect, tmp_path,
                                             bot):
    (tmp_path / "strict.py").write_text(STRICT_BOT)
    ada = Client(machine.server.port, "Ada")
    code = ada.create("rps", settings={"rounds": 12}).match
    if bot == "through the gateway":
        connect(start_gateway(server=machine.server), "strict.py", "--join", code)
    else:
        start("parlor-bot", bot, "--server", machine.server.address, "--join", code, cwd=tmp_path)
    for _ in range(3):
        ada.move(ada.due(), "paper")
    state = ada.due()
    machine.wait_for_moves_on_disk()
    with machine.disk("slow"):
        for _ in range(5):
            ada.move(state, "paper")
            state = ada.due()
        ada = Client(machine.cut_power().port, "Ada", ada.token, resume=True)
    assert (state.turn, (state := ada.due()).turn) == (9, 4)
    ada.move(state, "paper")
    assert [outcome.fault for outcome in ada.play(lambda state: "paper").outcomes] == ["", ""]
    (tmp_path / "a.replay").write_bytes(REPLAY_HEADER + ada.record_bytes(code))
    run("parlor", "replay", tmp_path / "a.replay", "--verify")
