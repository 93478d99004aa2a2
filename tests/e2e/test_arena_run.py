"""parlor-arena run: entrants, formats, the output folder and going on from it."""
import csv
import json
import re

import pytest

from arena_tools import PICTURE, arena, course_brain, log_of, program, replays, standings, write
from harness import run, wait_until

SHORT = "--games", 1, "--set", "ticks=6"


def test_a_folder_of_hand_ins(tmp_path):
    entries, out = tmp_path / "entries", tmp_path / "entries" / "results"
    course_brain(entries / "Åse Ødegård" / "oblig 8" / "sauehjerne.py")
    write(entries / "Åse Ødegård" / "oblig 8" / "sau.py", "import pgzrun\n")
    program(entries / "ada.py", answer='"down"')
    write(entries / "ada" / "run", "#!/bin/sh\nwhile read line; do echo stay; done\n").chmod(0o755)
    for name in "<script>", "=1+1", 'a;@b"':
        program(entries / f"{name}.py", answer='"stay"')
    write(entries / "notes.txt", "marks")
    write(tmp_path / "maps" / "small.txt", PICTURE)
    write(tmp_path / "maps" / "README.md", "Our maps")
    arguments = "run", "sheep", entries, "grazer", "--maps", tmp_path / "maps", "--out", out, *SHORT

    notes = arena(*arguments).stderr
    assert [(row["rank"], name, row["score"]) for name, row in standings(out).items()] == [
        (1, "grazer", 12), (1, "Åse Ødegård", 12), (3, "ada (2)", 11), (4, "<script>", 10),
        (4, "=1+1", 10), (4, "a;@b\"", 10), (4, "ada", 10)]
    assert re.search("skipped .*notes.txt", notes) and re.search("skipped .*README.md", notes)
    assert re.search("18x14.*small", notes)
    assert "[turn 6] tenker\n" in log_of(out, "Ase_OEdegard")
    with open(out / "standings.csv", newline="") as file:
        names = [row["name"] for row in csv.DictReader(file)]
    assert "'=1+1" in names and "a;'@b\"" in names and "Åse Ødegård" in names
    for name in replays(out):
        run("parlor", "replay", out / "replays" / name, "--verify")
    assert arena(*arguments).stderr == notes


def test_hand_ins_named_one_by_one_keep_their_folders_names(tmp_path):
    course_brain(tmp_path / "ada" / "oblig" / "sauehjerne.py")
    course_brain(tmp_path / "bob" / "sauehjerne.py")
    write(tmp_path / "bob" / "helper.py", "")
    for file in "sauehjerne.py", "old/sauehjerne.py", "draft.py":
        course_brain(tmp_path / "eve" / file)
    write(tmp_path / "eve" / "spillbrett.py", "import pgzrun")
    notes = arena("run", "sheep", "ada", "bob", "eve", "--out", "out", *SHORT, cwd=tmp_path).stderr
    assert list(standings(tmp_path / "out")) == ["ada", "bob", "eve"]
    assert "sauehjerne.py plays. Not taken: draft.py, old/sauehjerne.py." in notes


def test_hand_ins_that_break_the_instructions(tmp_path):
    entries = tmp_path / "entries"
    course_brain(entries / "sauehjerne.py")
    long_names = ["a_name_that_is_far_too_long_for_a_seat_" + end for end in "12"]
    for name in long_names:
        program(entries / f"{name}.py")
    course_brain(entries / "renamed" / "oblig" / "hjerne_v2.py")
    write(entries / "renamed" / "oblig" / "sau.py", "import pgzrun")
    program(entries / "undecided" / "one.py")
    program(entries / "undecided" / "two.py")
    write(entries / "packed" / "oblig.ZIP", "PK")
    (entries / "everybody").symlink_to(".")
    done = arena("run", "sheep", entries, "--format", "shared", "--out", tmp_path / "out", *SHORT)
    assert sorted(standings(tmp_path / "out")) == [*long_names, "renamed", "sauehjerne",
                                                   "undecided"]
    assert not any(row["faults"] for row in standings(tmp_path / "out").values())
    assert re.findall(r"skipped .*/(\w+):", done.stderr) == ["packed", "everybody"]
    assert "oblig.ZIP cannot be unpacked" in done.stderr
    assert "Skipped: 1 " in done.stdout and "No bot played for 1 student" in done.stdout
    final = arena("final", tmp_path / "out", "--heats", 1).stdout
    assert len(set(re.search("Heat 1 of 1: (.*)", final)[1].split(", "))) == 5


def test_a_file_that_is_nearly_a_map_stops_the_run_whatever_its_ending(tmp_path):
    write(tmp_path / "maps" / "walled.bane", "Walled\n####\n#S*#\n####\n")
    write(tmp_path / "maps" / "notes.md", "# Notes\n\nThe sheep starts at the left.\n")
    arguments = "run", "sheep", "voter", "--maps", tmp_path / "maps", *SHORT, "--out", tmp_path
    notes = arena(*arguments).stderr
    assert "notes.md: It is not a map" in notes and "walled.bane:2: this line is a row" in notes
    write(tmp_path / "maps" / "typo.dat", "gres 50 50\nsau 0 0\n")
    assert 'typo.dat:1: "gres" is not' in arena(*arguments, status=2).stderr


def test_round_robin_has_intervals_elo_and_level_places(tmp_path):
    done = arena("run", "pigtail", "draw", "counter", "counter", "--games", 40, "--seed", 1,
                 "--out", tmp_path)
    first, second, last = standings(tmp_path).values()
    assert [row["games"] for row in (first, second, last)] == [80] * 3
    assert last["name"] == "draw" and last["elo"] < first["elo"] - 400
    assert first["low"] <= first["score"] <= first["high"]
    assert first["level_with"] and second["level_with"] and not last["level_with"]
    assert "cannot be told apart" in done.stdout and "guess" in done.stderr


def test_results_depend_on_neither_jobs_nor_order(tmp_path):
    common = "--maps", "random", "--maps", "meadow", "--set", "ticks=60", "--games", 3
    drawn = arena("run", "sheep", "voter", "random", *common, "--jobs", 1, "--out", tmp_path / "a")
    seed = json.loads((tmp_path / "a" / "competition.json").read_text())["seed"]
    arena("run", "sheep", "random", "voter", *common, "--jobs", 4, "--seed", seed,
          "--out", tmp_path / "b")
    assert standings(tmp_path / "a") == standings(tmp_path / "b")
    assert "guess" not in drawn.stderr
    assert seed not in drawn.stdout + (tmp_path / "a" / "report.html").read_text()


def test_a_killed_run_goes_on_where_it_stopped(tmp_path, start):
    hold, ends = write(tmp_path / "hold", ""), str(write(tmp_path / "ends", ""))
    waits = program(tmp_path / "waits.py", f"""
        if question["turn"] == 20:  # the last of its five games to get here waits
            os.truncate({ends!r}, os.path.getsize({ends!r}) + 1)
            while os.path.exists({str(hold)!r}) and os.path.getsize({ends!r}) == 5:
                time.sleep(0.05)""", 'question["legal"][question["seed"] % 4]')
    arguments = ("run", "sheep", waits, "voter", "--games", 5, "--set", "ticks=20", "--seed", 5,
                 "--no-sandbox", "--jobs", 1, "--out")
    running = start("parlor-arena", *arguments, tmp_path / "a")
    wait_until(lambda: len(replays(tmp_path / "a")) == 9)
    assert "Another parlor-arena" in arena(*arguments, tmp_path / "a", status=1).stderr
    running.kill()
    hold.unlink()
    before = replays(tmp_path / "a")
    torn = tmp_path / "a" / "replays" / before.popitem()[0]
    torn.write_bytes(torn.read_bytes()[:40])

    assert f"{len(before)} already played" in arena(*arguments, tmp_path / "a").stdout
    arena(*arguments, tmp_path / "b")
    assert standings(tmp_path / "a") == standings(tmp_path / "b")
    assert before.items() < replays(tmp_path / "a").items()


@pytest.mark.parametrize("format, changed, added", [
    ("solo", 1, 1), ("round-robin", 2, 3), ("shared", 1, 1)])
def test_a_changed_or_added_entrant_plays_only_its_own_games(tmp_path, format, changed, added):
    def newly_played(*more):
        before = replays(tmp_path / "out")
        arena("run", "sheep", tmp_path / "ada.py", "voter", "grazer", *more, *SHORT, "--format",
              format, "--no-sandbox", "--out", tmp_path / "out")
        return len(replays(tmp_path / "out").items() - before.items())
    program(tmp_path / "ada.py")
    games = newly_played()
    program(tmp_path / "ada.py", answer='"right"')
    assert newly_played() == changed and len(replays(tmp_path / "out")) == games
    assert newly_played("random") == added and len(replays(tmp_path / "out")) == games + added
    assert len({row["games"] for row in standings(tmp_path / "out").values()}) == 1


def test_a_mistaken_run_loses_no_game(tmp_path):
    arena("run", "reverse", "greedy", "random", "--games", 3, "--out", tmp_path)
    before = replays(tmp_path)
    arena("run", "reverse", "greedy", "--games", 1, "--out", tmp_path)
    assert len(replays(tmp_path)) == 1
    arena("run", "reverse", "greedy", "random", "--games", 3, "--out", tmp_path)
    assert replays(tmp_path) == before


def test_running_out_of_moves_is_a_timeout(tmp_path):
    done = arena("run", "reverse", "random", "--games", 1, "--set", "size=20", "--out", tmp_path)
    assert "random: timeout in 1 game. The list was still unsorted" in done.stdout
    assert standings(tmp_path)["random"]["faults"] == 1


def test_a_folder_is_never_mixed_up(tmp_path):
    def refusal(*arguments, status=2):
        return arena(*arguments, "--out", tmp_path, status=status).stderr
    (tmp_path / "logs").mkdir()
    assert "'logs' would be overwritten" in refusal("run", "reverse", "greedy")
    (tmp_path / "logs").rmdir()
    arena("run", "reverse", "greedy", "--games", 1, "--out", tmp_path)
    assert "another seed" in refusal("run", "reverse", "greedy", "--seed", 2)
    assert "competition of reverse" in refusal("run", "sheep", "voter")
    assert "competition of reverse" in refusal("match", "reverse", "greedy")
    write(tmp_path / "competition.json", '{"version": 2}')
    assert "newer Parlor" in refusal("run", "reverse", "greedy", status=1)


@pytest.mark.parametrize("arguments, cause", [
    (["sheep", "empty"], "No entrant"),
    (["sheep", "missing/"], "missing"),
    (["sheep", "voter", "--maps", "empty"], "no map in"),
    (["sheep", "voter", "--maps", "maps"], "broken.txt:2"),
    (["sheep", "voter", "--maps", "meadow", "maps/good.txt"], "its own --maps"),
    (["sheep", "voter", "maps"], "put --maps before it"),
    (["rps", "ada", "random"], "at least two"),
    (["sheep", "voter", "--maps", "meadow", "--set", "map=random"], "not both"),
    (["sheep", "voter", "--format", "cup"], "cup"),
    (["sheep", "voter", "--format", "shared"], "at least two"),
    (["sheep", "ada", "voter", "--out", "ada/out"], "inside the folder of ada"),
    (["sheep", "voter", "--maps", "many"], "more than 1000 maps"),
    (["sheep", *["voter"] * 5001], "the most is 5000"),
    (["rps", "random", "sequential", "--maps", "maps"], "no maps"),
    (["rps", "random", "sequential", "--format", "solo"], "round-robin")])
def test_bad_usage_names_the_cause(tmp_path, arguments, cause):
    (tmp_path / "empty").mkdir()
    course_brain(tmp_path / "ada" / "sauehjerne.py")
    write(tmp_path / "ada" / "helper.py", "")
    write(tmp_path / "maps" / "good.txt", PICTURE)
    write(tmp_path / "maps" / "broken.txt", "sau 0 0\nulv 5000 0\n")
    for number in range(1001 if "many" in arguments else 0):
        write(tmp_path / "many" / f"{number}.txt", PICTURE)
    assert cause in arena("run", "--out", "out", *arguments, cwd=tmp_path, status=2).stderr
