"""`parlor web` is started again in mid-match, beside a server that stays up."""
import contextlib
import signal
import sys

import pytest

from gateway import Gateway
from harness import Process
from programs import clock, python_bot, write
from redis_server import reserve_port
from wire import Client


@pytest.fixture
def restart():
    """restart(server) starts a gateway, after ending the one before it with that signal."""
    running = []
    with reserve_port() as holder:
        def start(server, number=signal.SIGKILL):
            for old in running[-1:]:
                old.popen.send_signal(number)
                old.finish(0 if number == signal.SIGTERM else -number)
            running.append(Gateway("--listen", f"127.0.0.1:{holder.getsockname()[1]}",
                                   server=server))
            return running[-1]

        yield start
    running[-1].stop()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_guest_and_the_bot_that_she_started_play_on_in_a_locked_room(start_server, restart,
                                                                       tmp_path, number):
    server = start_server("--password-file", write(tmp_path / "room", "sesame"))
    namesake = Client(server.port, "random", room_password="sesame")
    gateway = restart(server)
    ada, gone = (gateway.enter(name, password="sesame") for name in ("ada", "gone"))
    gone.call("exit", {})
    code = ada.create("rps", 2, rounds=1)
    ada.call("add-bot", {"match": code, "bot": "random"})
    ada.next("state")
    namesake.close()  # so the bot, which is "random 2", could now get another name
    restart(server, number)
    gone.call("visitor", status=401)
    ada.stream = gateway.open(f"/api/events?visitor={ada.token}")
    ada.next("gateway", lambda news: news["status"] == "ready")
    ada.send(join={"match": code, "resume": True})
    ada.send(move={"match": code, "seat": 0, "turn": ada.next("state")["turn"], "move": "rock"})
    assert [(outcome["name"], outcome["fault"]) for outcome in ada.next("result")["outcomes"]] == \
        [("ada", ""), ("random 2", "")]


def test_parlor_connect_plays_on(server, restart, tmp_path):
    gateway = restart(server)
    script = write(tmp_path / "connect.py", gateway.call("/parlor_connect.py"))
    bot = python_bot(tmp_path / "bot.py", each_turn="""
        if question["turn"] == 2:
            print("waiting", file=sys.stderr, flush=True)
            while not os.path.exists(os.path.join(os.path.dirname(__file__), "go")):
                time.sleep(0.02)
        """)
    player = Process([sys.executable, script, gateway.url, bot, "--game", "rps", "--set",
                      "rounds=5", *clock(50000)])
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(player.kill)
        player.expect("waiting")
        restart(server)
        write(tmp_path / "go", "")
        output = player.finish()
    assert "slowest move" in output and "(left)" not in output and "(timeout)" not in output


def test_the_page_plays_on(server, restart, browser):
    browser.come_in(restart(server).url, "ada")
    code = browser.create("rps", rounds=1)
    bo = Client(server.port, "bo")
    bo.ask("join", match=code)
    bo.move(bo.due(), "scissors")
    browser.wait("button", "rock")
    restart(server)
    browser.driver.refresh()
    browser.press("button", "rock")
    assert [outcome.score for outcome in bo.expect("result").outcomes] == [1, 0]
