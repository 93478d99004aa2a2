"""Tournaments in plain mode, on the screen, and with parlor-bot."""
import json

import pytest

from harness import run
from tournaments import QUICK, enter, organise, printed_standings


@pytest.fixture
def server(start_server, tmp_path):
    return start_server(*QUICK, store=tmp_path / "store.db")


def test_people_and_bots_enter_by_one_code_and_play_every_game(server, start):
    parlor = ("parlor", "--server", server.address)
    ada = start(*parlor, "--name", "ada", "tournament", "rps", "--format", "round-robin", "--set",
                "rounds=1", "--vs", "random")
    code = ada.expect("tournament ").split()[1]
    bob = start(*parlor, "--name", "bob", "join", code.lower())
    bot = start("parlor-bot", "sequential", "--server", server.address, "--join", code)
    ada.expect("4 entered")
    assert not printed_standings(server, code)["over"]
    ada.type("go\npaper\npaper\npaper")
    bob.type("rock\nrock\nrock")
    outputs = ada.finish(), bob.finish(), bot.finish()
    standings = printed_standings(server, code)
    assert standings["over"] and sum(row["points"] for row in standings["standings"]) == 6
    assert all(standings["heading"] in output for output in outputs)
    history = json.loads(run(*parlor, "--name", "bob", "history", "--json").stdout)
    assert len(history["matches"]) == 3 and history["tournaments"][0]["tournament"] == code


def test_bots_play_on_through_kill_9(start_server, start, server, tmp_path):
    organiser = start("parlor", "--server", server.address, "tournament", "rps", "reverse",
                      "--rounds", 4, "--set", "rounds=2", "--set", "size=2", "--watch",
                      "--players", 3, *["--vs", "random"] * 3)
    code = organiser.expect("tournament ").split()[1]
    organiser.expect("Round 3 of 4")
    server.kill()
    server = start_server(*QUICK, store=tmp_path / "store.db", port=server.port)
    organiser.finish()
    assert sum(row["points"] for row in printed_standings(server, code)["standings"]) == 4 * 3


@pytest.mark.parametrize("arguments, why", [
    (["rps", "--format", "cup"], "The formats are"),
    (["rps", "pigtail", "--set", "size=3"], "size"),
    (["rps", "--players", 2, "--vs", "random", "--vs", "random"], "too few"),
    (["rps", "--vs", "nobody"], "nobody"),
])
def test_a_mistake_is_named(arguments, why):
    assert why in run("parlor", "tournament", *arguments, status=2).stderr


def test_a_bot_of_another_game_is_turned_away(server):
    organiser, code = organise(server, "swiss")
    assert "does not play: rps" in run("parlor-bot", "grazer", "--server", server.address,
                                       "--join", code, status=1).stderr


def test_the_screen_goes_from_the_menu_through_a_knockout_to_the_podium(server, terminal):
    screen = terminal("--server", server.address, "--name", "ada")
    screen.see("Tournaments")
    screen.press("t").see("No tournament is on")
    screen.press("n").see("Make the tournament", "Series")
    screen.press("Left").see("Knockout")
    screen.press("s").see("Waiting for players", "Code")
    screen.press("q").see("Tournaments now")

    organiser, code = organise(server, "knockout", players=2)
    screen.see(code + ".*Waiting for players")
    screen.press("Home", "Enter").see("ada +you")
    bob = enter(server, code, "bob")
    bob.move(bob.due(), "rock")
    screen.see("match ")
    screen.press("p").see("ada wins the tournament", "Podium", r"1\. ada +you 1")
    screen.press("Tab").see("Bracket", "ada +1", "bob +0")


def test_the_menu_points_to_a_tournament_and_takes_a_player_back_into_it(server, terminal):
    screen = terminal("--server", server.address, "--name", "ada")
    screen.see("No public match")
    organiser, code = organise(server, "series", players=2, rounds=2)
    screen.see("a tournament is open")
    screen.press("t").see(code)
    screen.press("Enter").see("ada +you")
    bob = enter(server, code, "bob")
    screen.see("r p s choose")
    screen.press("C-c").see("exit")
    screen = terminal("--server", server.address, "--name", "ada")
    screen.see("Welcome back")
    screen.press("y").see("r p s choose")
    screen.press("p").see("bob is choosing")
    bob.move(bob.due(), "rock")
    second = bob.due()
    screen.see(f"match {second.match}")


def test_the_next_game_waits_behind_a_line_of_chat(server, terminal):
    organiser, code = organise(server, "series", players=2, rounds=2)
    screen = terminal("--server", server.address, "--name", "ada", "join", code)
    bob = enter(server, code, "bob")
    screen.see("r p s choose")
    screen.press("p", "t", "g").see("Say: g", "bob is choosing")
    bob.move(bob.due(), "rock")
    second = bob.due()
    screen.see("finish your line")
    screen.press("r", "r").see("Say: grr")
    screen.press("Enter").see(f"match {second.match}", "bob is choosing", "r p s choose")
