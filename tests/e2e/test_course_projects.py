"""Brains that come with the student's own classes, and the errors that brains make."""
import csv
import json
import re

import pytest

from harness import run
from programs import check, write
from student_projects import (ALL_IN_ONE_FILE, AS_THE_COURSE_TAUGHT, PLAIN_BRAIN,
                              WITH_NAMES_OF_ITS_OWN, write_project)
from test_course_brains import brain

LANE = "sau 0 0\nulv 850 650\n" + "".join(f"gress {50 * x} 0\n" for x in range(1, 4))


def compete(tmp_path, *arguments, ticks=6, lane=LANE):
    done = run("parlor-arena", "run", "sheep", *arguments, "--out", tmp_path / "out", "--games", 2,
               "--maps", write(tmp_path / "lane.txt", lane), "--set", f"ticks={ticks}")
    rows = json.loads((tmp_path / "out/standings.json").read_text())["standings"]
    return {row["name"]: row for row in rows}, done.stdout


def seen_in_a_game(bot, *options):
    done = run("parlor-arena", "match", "sheep", bot, "--seed", "one", "--set", "ticks=80",
               "--json", "--verbose", *options)
    assert "arning: on" not in done.stderr and ": warning:" not in done.stderr
    return re.findall(r"(?m)^\d+ \d+ \[.*", done.stderr), json.loads(done.stdout)["games"]


@pytest.mark.parametrize("files, saved", [
    (AS_THE_COURSE_TAUGHT, ()), (WITH_NAMES_OF_ITS_OWN, ("latin-1", "\r\n")),
    (ALL_IN_ONE_FILE, ("utf-8-sig",))], ids=["taught", "own names", "one file"])
def test_a_students_own_methods_show_the_true_state_on_every_tick(tmp_path, files, saved):
    truth = seen_in_a_game(write(tmp_path / "plain/plain.py", PLAIN_BRAIN))
    assert len(truth[0]) > 20 and truth[1][0]["scores"][0] > 5
    assert seen_in_a_game(write_project(tmp_path / "ada/oblig", files, *saved).parent,
                          "--sandbox") == truth


def test_what_only_the_students_own_game_updates_is_warned_of(tmp_path):
    folder = write_project(tmp_path / "ada", {
        "sauehjerne.py": brain("return 'ned' if brett.teller() > 3 else 'hoeyre'"),
        "spillbrett.py": """
            class Spillbrett:
                def __init__(self):
                    self._teller = self._ubrukt = 0
                def oppdater(self):
                    self._teller += 1
                    self._ubrukt += 1
                def teller(self):
                    return self._teller
            """})
    assert "ada: warning: The brain reads _teller, which" in compete(tmp_path, folder)[1]


def test_all_that_came_with_the_course_is_there_and_numpy_is_seeded(tmp_path):
    bot = write(tmp_path / "ada.py", brain("""
        ulv = brett.ulv()
        assert (sau.retning(), sau._retning, sau._er_spist) == ("", "", False)
        assert sau.sauehjerne() is self and sau._spillbrett is ulv._spillbrett is brett
        assert ulv.finn_naermeste_sau() is sau and not ulv.rute_tilgjengelig(-1, 0)
        assert (brett._antall_runder, brett._oppdatering) == (20, brett.runde())
        assert (ulv._rute_topp, sau._posisjon_venstre) == (ulv.rute_topp(), 50 * sau._rute_venstre)
        assert har_kollidert(sau, sau) and not har_kollidert(sau, ulv)
        print("drew", EARLY, numpy.random.rand())
        return ""
        """, top="import numpy\nfrom spillbrett import har_kollidert\nEARLY = numpy.random.rand()"))
    outputs = [check("sheep", bot, "--set", "ticks=2", "--seed", seed) for seed in "aab"]
    drawn = [re.findall("drew.*", output) for output in outputs]
    assert "is ready" in outputs[0] and drawn[0] == drawn[1] != drawn[2]


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)])
def test_files_that_a_brain_writes_are_private_to_the_game(tmp_path, options):
    folder = write_project(tmp_path / "ada", {"data/minne.txt": "x", "sauehjerne.py": brain("""
        path = os.path.join(os.path.dirname(__file__), "data", "minne.txt")
        with open(path, "a") as old, open("ny.txt", "a") as new:
            old.write("x"), new.write("x")
        assert len(open("data/minne.txt").read()) - 2 == os.path.getsize("ny.txt") - 1 \\
            == brett.runde() // 10
        return "hoeyre"
        """, top="import os")})
    row = compete(tmp_path, folder, *options)[0]["ada"]
    assert (row["score"], row["errors"]) == (13, 0)
    assert (folder / "data/minne.txt").read_text() == "x" and not (folder / "ny.txt").exists()


@pytest.mark.parametrize("options", [(), ("--sandbox",)])
def test_pictures_and_large_folders_are_private_too(tmp_path, options):
    files = {"plot.png": "x", "hjelp.py": "x = 1", **{f"mange/{n}.txt": "x" for n in range(300)}}
    files["sauehjerne.py"] = brain("return 'ned'", top="""
        import os, pathlib
        for name in "plot.png", "hjelp.py", "mange/1.txt", "mange/ny.txt":
            with open(name, mode="a") as file:
                file.write("y")
        pathlib.Path("mange/2.txt").write_text("y")
        os.remove("mange/3.txt"), os.rename("mange/4.txt", "mange/5.txt")
        assert open("plot.png").read() == open("mange/1.txt").read() == "xy"
        assert len(os.listdir("mange")) == 299
        """)
    folder = write_project(tmp_path / "ada", files)
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    done = run("parlor-arena", "match", "sheep", folder, "--games", 2, "--set", "ticks=2", *options)
    assert "crashed" not in done.stdout + done.stderr
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


def test_lost_moves_are_shown_everywhere_and_harmless_ones_only_to_the_student(tmp_path):
    entries = tmp_path / "entries"
    write(entries / "slips.py", brain("return 'nord' if brett.runde() == 11 else 'hoeyre'"))
    write(entries / "sated.py", brain("min(g for g in [3] if sau.score() < g); return 'hoeyre'"))
    write(entries / "typo.py", brain("brett.ulven()"))
    walled_in = LANE + "gress 0 650\nstein 0 600\nstein 50 650\n"
    for _ in ("played", "resumed"):
        rows, output = compete(tmp_path, entries, lane=walled_in)
        assert {name: (row["score"], row["errors"], row["faults"]) for name, row in rows.items()} \
            == {"slips": (13, 2, 0), "sated": (13, 0, 0), "typo": (0, 12, 2)}
        first = "on tick 2, velg_retning() in slips.py, line 4, returned 'nord'"
        assert "slips: 2 moves were lost" in output and first in output
        assert first in rows["slips"]["first_error"] and rows["sated"]["first_error"] is None
        assert "typo: crashed in 2 games. No move worked. AttributeError" in output
        assert "typo.py, line 6" in output
        report = (tmp_path / "out/report.html").read_text()
        pages = {name: next((tmp_path / "out/entrants").glob(name + "*")).read_text()
                 for name in rows}
        assert "slips.py, line 4" in report and "slips.py, line 4" in pages["slips"]
        assert "sated.py, line 6" in pages["sated"] and "sated.py, line" not in report + output
    with open(tmp_path / "out/standings.csv", newline="") as file:
        assert sorted(int(row["errors"]) for row in csv.DictReader(file)) == [0, 2, 12]


def test_no_move_worked_also_if_the_wolf_ends_the_game_but_one_is_enough(tmp_path):
    write(tmp_path / "entries/never.py", brain("print('hoeyre')"))
    write(tmp_path / "entries/late.py", brain("return '' if brett.runde() == 31 else None"))
    rows, _ = compete(tmp_path, tmp_path / "entries", ticks=50, lane="S..W*\n")
    assert (rows["never"]["faults"], rows["late"]["faults"], rows["late"]["errors"]) == (2, 0, 8)


def test_the_class_that_the_students_sheep_builds_plays_with_its_arguments(tmp_path):
    folder = write_project(tmp_path / "class/ada", {
        "hjerner/alle.py": brain("return 'ned'") + """
class Lur:
    def __init__(self, vei, sau):
        self.vei = vei
    def velg_retning(self):
        return self.vei
""", "sau.py": """
            from hjerner.alle import Lur
            class Sau:
                def __init__(self, x, y):
                    self.hjerne = Lur("hoeyre", self)
            """})
    assert compete(tmp_path, folder.parent, "voter")[0]["ada"]["score"] == 13
