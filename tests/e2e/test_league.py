"""A student's way through the league's API."""
import json
import re

import pytest

from archives import zipped
from harness import wait_until
from league import DOWN, RIGHT, brain, files
from programs import write

pytest_plugins = ["league_fixtures"]


def test_a_student_joins_hands_in_and_is_ranked(league):
    assert league.lines[-1].startswith("listening on")
    ada, bo = league.join("Ada"), league.join("Bo")
    assert ada.hand_in(RIGHT) == {"version": 1, "file": "brain.py", "remarks": []}
    bo.hand_in(DOWN)
    rows = league.settled("Ada", "Bo", "voter")
    assert (rows["Ada"]["score"], rows["Ada"]["games"], rows["Ada"]["rank"]) == (15, 4, 1)
    assert (rows["Bo"]["score"], rows["Bo"]["rank"]) == (10, 3)
    assert rows["voter"]["built_in"] and not rows["Ada"]["built_in"]
    assert ada.call("me")["place"] == rows["Ada"]
    assert ada.latest("check")["verdict"] == "ready"


def test_the_code_may_be_typed_loosely_but_a_name_must_be_free(league):
    def join(name, code=league.code):
        return "join", {"name": name, "code": code}

    league.stranger.call(*join(" Åse Aas ", f" {league.code[:4]}-{league.code[4:]} ".lower()))
    assert league.stranger.refusal(*join("Bo", "AAAAAAAA")).startswith("403 wrong_code")
    for name in "åse aas", "A\u030ase Aas", "Voter":
        assert league.stranger.refusal(*join(name)).startswith("409 name_taken")
    for name in "", " ", "two\nlines", "\x1b[31m", "x" * 65, None, 7:
        assert league.stranger.refusal(*join(name)).startswith("400 bad_name")
    bo = league.join("Bo")
    assert bo.refusal("nickname", {"nickname": "ÅSE AAS"}).startswith("409 name_taken")
    assert list(league.students()) == ["Åse Aas", "Bo"]


def test_every_version_is_kept_and_the_newest_counts_unless_another_is_chosen(league):
    ada = league.join("Ada")
    for text in RIGHT, DOWN:
        ada.hand_in(text)
        ada.latest("figure")
    assert [version["figure"]["score"] for version in ada.call("me")["versions"]] == [15, 10]
    assert ada.call("version?number=1")["files"] == files(RIGHT)
    assert ada.call("choose", {"version": 1})["counts"] == 1
    wait_until(lambda: league.rows().get("Ada", {}).get("version") == 1, "the chosen version")
    assert league.rows()["Ada"]["score"] == 15
    assert ada.refusal("choose", {"version": 3}).startswith("404")
    assert ada.hand_in(DOWN)["version"] == ada.call("me")["counts"] == 3


def test_files_as_students_save_them_play_alike(league):
    project = {"Oblig 8/way.py": "WAY = 'hoeyre'\n", "__MACOSX/._way.py": b"\0",
               "Oblig 8/hjerne.py": brain("import way; return way.WAY")}
    hand_ins = {"Oblig 8 (1).ZIP": zipped(project), "C:\\Users\\åse\\Hjerne.PY": RIGHT,
                "notepad.py": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode(),
                "latin.py": ("# høyre\n" + RIGHT).encode("latin-1")}
    names = [f"student {number}" for number in range(len(hand_ins))]
    for name, (file, content) in zip(names, hand_ins.items()):
        league.join(name).hand_in(content, file)
    rows = league.settled(*names)
    assert [rows[name]["score"] for name in names] == [15] * len(names)


def test_what_is_no_bot_is_refused_and_the_last_version_still_counts(league):
    ada = league.join("Ada")
    ada.hand_in(RIGHT)
    for name, content in ("essay.pdf", b"%PDF"), ("cut.zip", zipped({"a.py": RIGHT})[:40]), \
            ("empty.zip", zipped({})), ("empty.py", b""):
        assert ada.refusal(f"submissions?file={name}", content).startswith("400 not_a_bot"), name
    table = b"TABLE = [" + b"0, " * 400_000 + b"]\n"
    assert "first 1 MiB of a.py" in ada.refusal("submissions?file=a.py", table + RIGHT.encode())
    assert "?file=" in ada.refusal("submissions", RIGHT.encode())
    for path in "../up.py", "/etc/brain.py", "":
        assert "cannot be the name" in ada.refusal("submissions", {"files": files(RIGHT, path)})
    assert ada.call("me")["version_count"] == 1


def test_a_try_has_prints_by_tick_and_errors_at_their_line(league):
    ada = league.join("Ada")
    game = ada.try_out(brain("print('at', self.sau.rute_venstre())\n"
                             "        return 'hoeyre' if self.sau.score() < 2 else oops"))
    assert re.search(r"\[turn 2\] at 1\n", game["log"])
    assert game["check"]["verdict"] == "loses_moves" and game["seats"][0]["score"] == 12
    assert [(mark["file"], mark["line"]) for mark in game["check"]["marks"]] == [("brain.py", 7)]
    assert "oops" in league.students()["Ada"]["stuck"]
    assert ada.try_out(RIGHT, map_text="S*\n")["seats"][0]["score"] == 11
    assert league.students()["Ada"]["stuck"] is None
    assert ada.refusal("try", {"files": files(RIGHT), "map_text": "S?"}).startswith("400 bad_map")
    assert ada.call("me")["version_count"] == 0


def test_two_versions_are_compared_on_the_same_deals(league):
    ada = league.join("Ada")
    ada.hand_in(DOWN)
    comparison = ada.compare({"version": 1}, {"files": files(RIGHT)})
    assert (comparison["verdict"], comparison["played"]) == ("b", 20)
    assert comparison["text"].startswith("Your draft is better: 15.0 against 10.0")
    deal = comparison["deals"][3]
    again = ada.call("try", {"version": 1, **{key: deal[key] for key in ("map", "deal", "seat")}})
    assert again["seats"][0]["score"] == deal["a"]


def test_a_save_from_a_stale_tab_sets_the_other_draft_aside(league):
    ada = league.join("Ada")
    ada.call("draft", {"files": files("# shared"), "base": 0})
    ada.call("draft", {"files": files("# first"), "base": 1})
    for _ in range(2):  # as if its answer was lost
        saved = ada.call("draft", {"files": files("# second"), "base": 1})
    assert [kept["revision"] for kept in saved["kept"]] == [2]
    assert ada.call("draft?revision=2")["files"] == files("# first")
    assert ada.call("draft")["files"] == files("# second")


def test_a_page_is_told_when_the_standings_change(league):
    ada = league.join("Ada")
    league.settled("voter")
    with league.teacher.open("events") as stream:
        assert b"standings" in stream.readline()
        ada.hand_in(RIGHT)
        for line in stream:
            if line.startswith(b"data:") and "standings" in json.loads(line[5:])["changed"] \
                    and "Ada" in league.rows():
                return
    raise AssertionError("the stream ended")


@pytest.mark.parametrize("game, settings", [("rps", ["--set", "rounds=5"]), ("pigtail", []),
                                            ("reverse", [])])
def test_the_other_games_are_played_and_closed(start_league, game, settings):
    league = start_league(game, "random", "--games", 3, *settings)
    names = ["Ada", "Bo"]
    for name in names:
        student = league.join(name)
        starter = student.call("league")["starters"][0]
        student.hand_in(starter["text"], starter["path"])
    assert student.call("try", {"version": 1})["check"]["verdict"] == "ready"
    rows = league.settled(*names)
    assert [(rows[name]["games"], rows[name]["faults"]) for name in names] == [(3, 0)] * 2
    kept = student.call("version?number=1")["kept_games"][0]
    played = student.call(f"game?id={kept['id']}")
    assert played["seats"][played["seat"]]["score"] == kept["score"]
    league.close()
    assert set(league.rows()) == {"random", *names}


def test_head_to_head_everybody_meets_a_sample_of_rivals(start_league):
    league = start_league("rps", "random", "--games", 3, "--set", "rounds=1")
    names = [f"student {number}" for number in range(6)]
    for name in names:
        league.join(name).hand_in("import sys\nfor _ in sys.stdin: print('rock', flush=True)\n")
    assert {row["games"] for row in league.settled(*names).values()} == {3}


@pytest.mark.parametrize("game", ["sheep", "rps"])
def test_slow_and_eager_students_hold_nobody_up(start_league, tmp_path, game):
    """Their games never end, so anybody who waits for one waits for good."""
    short = ["--maps", write(tmp_path / "lane.txt", "S**\n"), "--set", "ticks=2"] \
        if game == "sheep" else ["--set", "rounds=2"]
    league = start_league(game, "random", *short, "--games", 30, "--set", "move_ms=600000",
                          "--jobs", 1)
    sleeper = "import sys, time\nfor _ in sys.stdin: time.sleep(3600)\n"
    eager = league.join("Eager")
    for version in range(6):
        eager.hand_in(f"# {version}\n{sleeper}")
    league.join("Slow").hand_in(sleeper)
    ada = league.join("Ada")
    starter = ada.call("league")["starters"][0]
    ada.hand_in(starter["text"], starter["path"])
    assert ada.call("try", {"version": 1})["check"]["verdict"] == "ready"
    assert ada.latest("figure")["games"] >= 3
