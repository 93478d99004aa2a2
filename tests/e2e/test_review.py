"""Reviews as users get them: from `parlor review`, from `check`, and in the terminal's replay."""
import json
import re

import pytest

from harness import run
from programs import write
from tables import pair, play_round

pytest_plugins = ["web_fixtures"]

# Walking left from the start leads into a dead end, which the wolf closes.
DEAD_END = "XXX.....\nXXX.XXX.\n**.SXXX.\nXXX.XXX.\nXXX..W.*\n"
GOES_LEFT = "import sys\nfor line in sys.stdin:\n    print('left', flush=True)\n"


def replay_of(tmp_path, game, *arguments):
    run("parlor-arena", "match", game, *arguments, "--games", 1, "--seed", "review",
        "--out", tmp_path / "out")
    return sorted((tmp_path / "out").rglob("*.replay"))[0]


@pytest.fixture
def trapped(tmp_path):
    return replay_of(tmp_path, "sheep", write(tmp_path / "left.py", GOES_LEFT),
                     "--set", f"map={write(tmp_path / 'trap.txt', DEAD_END)}")


def test_the_text_and_the_json_tell_the_same_fatal_move(trapped):
    review = json.loads(run("parlor", "review", trapped, "--json").stdout)
    assert (review["game"], review["seat"]) == ("sheep", 0)
    fatal = review["moments"][0]
    assert fatal["played"] == "left" and "right" in fatal["better"]
    assert re.match(rf"On tick {fatal['turn']} you went left, .*a dead end", fatal["text"])
    assert f"1. {fatal['text']}" in run("parlor", "review", trapped).stdout


def test_a_wrong_seat_or_file_is_refused_with_the_cause(trapped, tmp_path):
    assert "Its seats are: 0 left" in run("parlor", "review", trapped, "--seat", 1, status=2).stderr
    notes = write(tmp_path / "notes.txt", "hello")
    assert "not a Parlor replay" in run("parlor", "review", notes, status=1).stderr


def test_a_match_is_reviewed_by_its_code_but_only_once_it_is_over(start_server, tmp_path):
    server = start_server(store=tmp_path / "store.db")
    ada, bo, code = pair(server, rounds=20)
    ask = ["review", code, "--server", server.address, "--name", "bo"]
    for _ in range(19):
        play_round(ada, bo)
    assert run("parlor", *ask, status=1).stdout == ""
    play_round(ada, bo)
    ada.expect("result")
    said = run("parlor", *ask).stdout
    assert "Review of rps for Bo:" in said and "You threw scissors 20 times of 20" in said


def test_the_gateway_reviews_a_match_only_once_it_is_over(server, gateway):
    ada, bo, code = pair(server, rounds=20)
    visitor, ask = gateway.enter("Cy"), {"match": code, "seat": 1}
    for _ in range(19):
        play_round(ada, bo)
    assert "not been played to its end" in visitor.call("review", ask, 409)["error"]
    play_round(ada, bo)
    ada.expect("result")
    assert "scissors 20 times of 20" in visitor.call("review", ask)["moments"][0]["text"]
    assert "no seat 2" in visitor.call("review", {**ask, "seat": 2}, 409)["error"]
    assert visitor.call("review", {"match": code}, 400)["code"] == "request"


def test_check_prints_the_costliest_mistake(tmp_path):
    said = run("parlor-arena", "check", "sheep", write(tmp_path / "left.py", GOES_LEFT),
               "--maps", write(tmp_path / "trap.txt", DEAD_END)).stdout
    assert re.search(r"Review: On tick \d+ you went left, .*a dead end", said)


def test_the_terminals_replay_goes_to_the_mistake_and_plays_on(trapped, terminal):
    fatal = json.loads(run("parlor", "review", trapped, "--json").stdout)["moments"][0]
    screen = terminal("replay", trapped)
    screen.see("r review")
    screen.press("r").see("You were caught on tick", "n: the worst mistake")
    screen.press("n").see(f"On tick {fatal['turn']} you went", f"step {fatal['step']} of",
                          "c: champion plays on")
    screen.press("c").see(f"The champion plays on from step {fatal['step']}")
