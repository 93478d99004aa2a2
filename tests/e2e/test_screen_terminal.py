"""The full screen in all kinds of terminals, and when things go wrong."""
import os
import re
import signal
import time
import unicodedata
from pathlib import Path

import pytest

from harness import wait_until
from wire import Client

GAMES = [("rps", "Round 1"), ("pigtail", "Deck 52"), ("sheep", "Tick 0"), ("reverse", "Moves: 0")]


def columns(text):
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in text)


@pytest.mark.parametrize("game, sign", GAMES)
def test_a_game_is_drawn_in_ascii_without_colour(terminal, game, sign):
    settings = ["--set", "tick_ms=0"] if game == "sheep" else []
    screen = terminal("play", game, "--hotseat", *settings, LC_ALL="C", NO_COLOR=1)
    shown = screen.see(sign, r"\+- Players -", r"\? help")
    assert shown.isascii() and "??" not in shown
    assert not re.search(r"\x1b\[([\d;]*;)?[349][0-8][;m]", screen.screen(colours=True))


def test_cards_are_in_colour(terminal):
    screen = terminal("play", "pigtail", "--hotseat")
    screen.see("Deck 52")
    assert re.search(r"\x1b\[38;5;\d+m(\x1b\[\d+m)*♥", screen.screen(colours=True))


def test_the_screen_follows_the_windows_size(terminal):
    screen = terminal("play", "reverse", "--set", "list=2,1")
    screen.see("Moves: 0")
    screen.resize(60, 20).see("too small: 60x20", "80x24")
    rows = screen.resize(132, 43).see("Moves: 0", r"(?m)^.{131}╮$").split("\n")
    assert "q leave" in rows[42]
    screen.resize(80, 24).see(r"(?m)^.{79}╮$")
    screen.press("2", "Enter").see("Game over")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_restores_the_terminal_and_leaves_no_process(terminal, number):
    screen = terminal("play", "rps", "--vs", "random")
    screen.see("Round 1")
    client = screen.process_id()
    helpers = Path(f"/proc/{client}/task/{client}/children").read_text().split()
    if number == signal.SIGINT:
        screen.press("C-c")
    else:
        os.kill(client, number)
    screen.ends(128 + number)
    assert len(helpers) == 2 and not any(Path(f"/proc/{each}").exists() for each in helpers)


def test_an_unknown_key_presses_nothing(terminal):
    screen = terminal("play", "rps", "--vs", "random")
    screen.see("Round 1")
    screen.press("-l", "\x1b[123;99~").press("t").type("still here").see(": still here", "Round 1")


def test_a_failure_is_told_on_the_restored_terminal(terminal):
    assert "nobody" in terminal("play", "rps", "--vs", "nobody").ends(2)


def test_wide_names_line_up_and_escape_codes_stay_text(terminal, server):
    other = Client(server.port, "猪尾巴🐷")
    code = other.create("rps", ["mine", "open"], {}).match
    screen = terminal("--server", server.address, "--name", "Åse", "join", code)
    screen.see("Round 1")
    other.send("chat", match=code, text="\x1b]2;owned\x07\x1b[2J你好" + "好" * 30)
    rows = screen.see("猪尾巴🐷: ", "你好", "Round 1").split("\n")
    assert {columns(row) for row in rows[1:22]} == {80}
    assert "owned" not in screen.ask("pane_title")
    screen.press("t").type("ærlig 世界").see("Åse: ærlig 世界")


@pytest.mark.parametrize("arguments, sign", [((), "Lobby"), (("play", "reverse"), "Moves: 0")])
def test_an_idle_client_is_not_woken(terminal, arguments, sign):
    screen = terminal(*arguments)
    screen.see(sign)
    status = Path(f"/proc/{screen.process_id()}/status")

    def sleeps_through(seconds):
        before = status.read_text()
        time.sleep(seconds)
        pattern = r"State:\tS|ctxt_switches:\t\d+"
        return len(re.findall(pattern, before)) == 3 and (
            re.findall(pattern, before) == re.findall(pattern, status.read_text()))

    assert any(sleeps_through(1.1) for _ in range(10))


def test_a_lost_server_is_told_and_the_match_goes_on_when_it_is_back(terminal, start_server,
                                                                     tmp_path):
    server = start_server(store=tmp_path / "store")
    screen = terminal("--server", server.address, "play", "reverse", "--set", "list=3,1,2")
    screen.see("Moves: 0")
    screen.press("3", "Enter").see("Moves: 1")
    server.kill()
    screen.see("Lost the server", "Reconnecting")
    screen.press("?").see("Keys")
    screen.press("Space")
    start_server(store=tmp_path / "store", port=server.port)
    screen.see("Reconnected")
    wait_until(lambda: "Reconnected" not in screen.screen(), "the notice to go")
    screen.press("o").see("Game over", "2 moves")


def test_a_silent_server_is_remarked_on(terminal, server):
    screen = terminal("--server", server.address, "play", "reverse", "--set", "list=2,1")
    screen.see("Moves: 0")
    server.popen.send_signal(signal.SIGSTOP)
    try:
        screen.press("2", "Enter").see("The server is not answering")
    finally:
        server.popen.send_signal(signal.SIGCONT)
    screen.see("Game over")


def test_a_terminal_that_cannot_move_its_cursor_gets_plain_mode(terminal):
    screen = terminal("play", "reverse", TERM="dumb")
    screen.see(r"match \w{6}\n", "How many shall I reverse")
    assert "O.K. Bye Bye!" in screen.type("0").ends()


def test_a_private_server_that_dies_can_be_started_again(terminal):
    screen = terminal("--name", "ada")
    screen.see(r"Parlor +ada\n")
    client = screen.process_id()
    os.kill(int(Path(f"/proc/{client}/task/{client}/children").read_text()), signal.SIGKILL)
    screen.see("No connection", "try again")
    screen.press("Enter", "4", "1").see("Moves: 0")
