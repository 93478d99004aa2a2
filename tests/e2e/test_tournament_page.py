"""Tournaments in the browser and on the projector, and with parlor_connect.py."""
import csv
import re

import pytest

from arena_tools import arena
from browser import PHONE, PROJECTOR
from harness import run
from programs import python_bot
from tournaments import QUICK, enter, is_over, news, organise, printed_standings

pytest_plugins = ["web_fixtures"]


@pytest.fixture
def server(start_server, tmp_path):
    return start_server(*QUICK, store=tmp_path / "store.db")


def shown_standings(browser):
    return list(zip(*(browser.texts(f".standings li > {part}") for part in (".place", "bdi", "b"))))


def test_a_phone_makes_a_knockout_and_is_taken_from_game_to_game(server, gateway, browser):
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.press("button", "New tournament")
    browser.run("for (const box of document.querySelectorAll('dialog [type=checkbox]'))"
                "box.checked = box.name === 'rps'")
    browser.fill(format="knockout", rounds=1)
    browser.press("dialog button", "Create")
    bob = enter(server, browser.wait(".invitation .code"), "Bob")
    browser.wait(".own-part", "You are in")
    browser.press("button", "Start")
    for rivals_throw in ("paper", "rock"):
        state = bob.due()
        bob.move(state, rivals_throw)
        browser.wait(".match-bar .code", state.match)
        browser.press("[data-move=paper]")
    browser.wait("h1", "Ada wins the tournament")
    assert browser.texts(".podium bdi") == ["Ada", "Bob"] and not browser.overflows_sideways()
    browser.wait(".bracket", "game 2")
    browser.press(".brand")
    browser.wait(".tournaments", "Ada wins the tournament")
    browser.press("header a", "History")
    browser.wait(".history", "Ada wins the tournament")


def test_a_laptops_bot_plays_all_its_games(tmp_path, server, gateway, connect, start):
    organiser, code = organise(server, "swiss", settings={"rounds": 3}, players=2, rounds=3)
    laptop = connect(gateway, python_bot(tmp_path / "mine.py"), "--join", code)
    start("parlor-bot", "sequential", "--server", server.address, "--join", code)
    end = news(organiser, is_over)
    output = laptop.finish()
    assert end.heading in output and output.count("slowest move") == 3


@pytest.mark.parametrize("options", [["--heats", 2], ["--maps", "meadow", "--maps", "river"]],
                         ids=["by score", "by share"])
def test_every_screen_shows_the_finals_own_standings(tmp_path, server, gateway, browser, terminal,
                                                     options):
    """Nine finalists play in two groups, one of which has a fill-in; a rehearsal comes first."""
    out = tmp_path / "out"
    arena("run", "sheep", "voter", "grazer", *["random"] * 7, "--games", 1, "--set", "ticks=6",
          "--out", out)
    final = ("final", out, "--server", server.address, "--top", 9, "--pace", 0)
    arena(*final, "--heats", 1)
    printed = arena(*final, *options).stdout
    code = re.search(r"tournament (\w+)", printed)[1]
    with open(out / "live-final" / "standings.csv", encoding="utf-8-sig") as file:
        kept = list(csv.DictReader(file))

    told = printed_standings(server, code)
    assert [(row["rank"], row["name"], row["games"]) for row in told["standings"]] == \
        [(int(row["rank"]), row["name"], int(row["games"])) for row in kept]
    for row, line in zip(told["standings"], kept):
        assert row["points"] == pytest.approx(float(line["score"]))
        figure = 100 * float(line["share"]) if "--maps" in options else float(line["score"])
        assert float(row["figure"].rstrip("%")) == pytest.approx(figure, abs=0.051)
    rows = [(str(row["rank"]), row["name"], row["figure"]) for row in told["standings"]]

    browser.open(f"{gateway.url}#projector", PROJECTOR)
    browser.wait("h1", told["heading"])
    assert shown_standings(browser) == rows
    for step in "123":
        assert browser.texts(f".step[data-rank='{step}'] bdi") == \
            [name for rank, name, _ in rows if rank == step][:4]
    terminal("--server", server.address, "watch", code).see(
        *(rf"{rank}\. {re.escape(name)} +{figure} " for rank, name, figure in rows))
    plain = run("parlor", "--server", server.address, "watch", code).stdout
    for text in (plain, printed):
        assert all(re.search(rf"{re.escape(name)} +{figure} ", text) for _, name, figure in rows)
