"""grades.csv, the roster, and entrants that look alike."""
import pytest

from archives import (BAD, GOOD, RIGHT, WRONG, brain, compete, grades, listed, save, scores,
                      unpacked)
from arena_tools import arena, standings, write

MOODLE = {f"{folder}_assignsubmission_file_/sauehjerne.py": source for folder, source in [
    ("Åse Berg_11", GOOD), ("Ola Hansen_12", BAD), ("Ola Hansen_13", GOOD + "x = 1")]}


def test_grades_have_every_student_and_agree_with_the_standings(tmp_path):
    roster = save(tmp_path / "r.csv", "id,name,nickname\n11,Åse Berg,Lynet\n12,=Ola,\n15,Eve,\n")
    wide = write(tmp_path / "wide.txt", "S**....\n.......\n")
    done = compete(tmp_path, unpacked(tmp_path / "export", MOODLE), "grazer", "--maps", wide,
                   "--roster", roster, "--set", "move_ms=5000")
    rows, ranked = grades(tmp_path), standings(tmp_path / "out")
    assert {name: row["id"] for name, row in rows.items()} == {
        "Åse Berg": "11", "'=Ola": "12", "Ola Hansen": "13", "Eve": "15"}
    best = rows["Åse Berg"]
    assert [best[key] for key in ("entrant", "file", "wide", "lane", "faults", "beats grazer")] == [
        "Lynet", "sauehjerne.py", "12", "15", "0", "no"]
    assert float(best["score"]) == ranked["Lynet"]["score"] == 13.5
    assert rows["Eve"]["note"] == "No hand-in was found." and rows["Eve"]["lane"] == ""
    assert "No row of the roster is sure to be Ola Hansen's" in done.stderr
    assert "Åse" not in (tmp_path / "out" / "standings.json").read_text()


def test_a_baseline_is_beaten_only_from_above(tmp_path):
    entries = unpacked(tmp_path / "entries", {"ada.py": GOOD, "bob.py": BAD})
    walled = write(tmp_path / "walled.txt", "*XS..*\n......\n")
    arena("run", "sheep", entries, "grazer", "--maps", walled, "--set", "ticks=3", "--games", 1,
          "--out", tmp_path / "out")
    assert scores(tmp_path) == {"ada": 11, "bob": 10, "grazer": 10}
    assert [row["beats grazer"] for row in grades(tmp_path).values()] == ["yes", "no"]


@pytest.mark.parametrize("roster", [
    "id,name\n11,Berg Åse\n12,Ola A\n13,Ola B\n",
    "\ufeffIN1000, høst;;\r\n\r\nNavn;Gruppe;Student-ID\r\n Berg\u00a0Åse ;1;011\r\n;;\r\n"
    "Ola A;1;12,0\r\nOla B;2;13",
    "sep=\t\rFornavn\tEtternavn\tNr\rBerg\tÅse\t11\rOla\tA\t12\rOla\tB\t13\r",
    'Identifier,"Full name"\n"Participant 11","Berg Åse"\n'
    'Participant 12,Ola A\nParticipant 13,Ola B',
    "Student,ID,SIS Login ID\n  Points Possible,,\nBerg Åse,1,aseb\nOla A,2,12\nOla B,13,olab\n",
    "Nr,Name,ID\n12,Berg Åse,11\n13,Ola A,12\n14,Ola B,13\n",
    "Berg Åse,11\nOla A,12\nOla B,13\nOla B,13\n",
    "```csv\nid,name\n11,Berg Åse\n12,Ola A\n13,Ola B\n```\n",
    *("\ufeffid\tname\r\n11\tBerg Åse\r\n12\tOla A\r\n13\tOla B\r\n".encode(f"utf-16-{end}")
      for end in ("le", "be")),
])
def test_a_roster_reads_the_same_however_it_is_saved(tmp_path, roster):
    path = save(tmp_path / "r.csv", roster)
    found = listed(unpacked(tmp_path / "export", MOODLE), "--roster", path)
    assert found == dict.fromkeys(["Berg Åse (11)", "Ola A (12)", "Ola B (13)"], "sauehjerne.py")


@pytest.mark.parametrize("roster, cause", [
    ("id,name\n", "r.csv:1: there is no student"),
    ("id,name\n1,Ada\n01,Bob\n", "r.csv:3: the id 01 is both Ada's and Bob's"),
    ('id,name\n1,"Ada\n2,Bob\n', "r.csv:2: a quote is never closed"),
    ("name,id\nBerg, Åse,11\n", "r.csv:2: this row has more cells"),
    ("id;name\n1,23457E+11;Ada\n", "r.csv:2: the id 1,23457E+11 has an exponent"),
    ("1,Ada,3\n2,Bob,4\n", "add a header row"),
    ("id,name\n1,Åse".encode("cp1252"), "CSV UTF-8"),
    ("id\n" + "".join(f"{number}\n" for number in range(10001)), "at most 10000"),
], ids=range(8))
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, roster, cause):
    path = save(tmp_path / "r.csv", roster)
    assert cause in arena("run", "sheep", "voter", "--list", "--roster", path, status=2).stderr


def test_a_folder_remembers_the_roster_and_late_until_told_otherwise(tmp_path):
    export = unpacked(tmp_path / "export", {"ada_101_501_sauehjerne.py": BAD,
                                            "ada_LATE_101_502_sauehjerne-1.py": GOOD})
    roster = save(tmp_path / "r.csv", "id,name\n101,Ada Berg\n102,Bob\n")
    compete(tmp_path, export, "--late", "--roster", roster)
    roster.unlink()
    assert "changed" not in compete(tmp_path, export).stderr
    assert scores(tmp_path) == {"Ada Berg": RIGHT} and "Bob" in grades(tmp_path)
    assert "late delivery" in listed(export, "--out", tmp_path / "out")["Ada Berg (101)"]
    said = compete(tmp_path, export, "--no-late", "--no-roster").stderr
    assert "--late from on to off" in said and "the roster is left out" in said
    assert scores(tmp_path) == {"ada": WRONG}


def test_a_roster_whose_ids_are_not_the_platforms_is_refused(tmp_path):
    export = unpacked(tmp_path / "export", MOODLE)
    numbered = save(tmp_path / "r.csv", "Nr;Navn\n11;Eve Dal\n12;Åse Berg\n")
    said = arena("run", "sheep", export, "--list", "--roster", numbered, status=2).stderr
    assert "gives the id 11 to Eve Dal, but on the platform it is Åse Berg's" in said
    fuller = save(tmp_path / "r.csv", "id;navn\n11;Åse Marie Berg\n20;Åse Berg\n")
    assert listed(export, "--roster", fuller)["Åse Marie Berg (11)"] == "sauehjerne.py"


def test_namesakes_are_never_matched_by_name(tmp_path):
    roster = save(tmp_path / "r.csv", 'name,id\n"Berg, Åse",a\nOla Hansen,b\n')
    found = listed(unpacked(tmp_path / "export", MOODLE), "--roster", roster)
    assert list(found) == ["Berg, Åse (11)", "Ola Hansen (12)", "Ola Hansen (13)", "Ola Hansen (b)"]


def test_each_member_of_a_group_has_a_row(tmp_path):
    export = unpacked(tmp_path / "export", {
        f"{group}/deadline-2020-11-03-2359/sauehjerne.py": source
        for group, source in [("ada, bob", GOOD), ("group-7.eve-zed", BAD)]})
    assert list(listed(export)) == ["ada", "bob", "group-7.eve-zed"]
    roster = save(tmp_path / "r.csv", "username,name\nada,Ada\nbob,Bob\neve,Eve\nzed,Zed\n")
    compete(tmp_path, export, "--roster", roster)
    assert scores(tmp_path) == {"Ada & Bob": 15, "Eve & Zed": 10}
    assert [(row["id"], row["score"]) for row in grades(tmp_path).values()] == [
        ("ada", "15"), ("bob", "15"), ("eve", "10"), ("zed", "10")]


def test_only_the_teacher_is_told_of_look_alikes(tmp_path):
    disguised = '"""Mine."""\n' + GOOD.replace("    ", "\t").replace("\n", "  # mine\r\n\r\n")
    helped = brain("vei.VEI", "import vei")
    entries = unpacked(tmp_path / "entries", {
        "ada/sauehjerne.py": GOOD, "ada/sau.py": "x = 1", "bob.py": disguised, "eve.py": BAD,
        "kim/sauehjerne.py": helped, "kim/vei.py": "VEI = 'ned'",
        "zed/sauehjerne.py": helped, "zed/vei.py": "VEI = 'opp'"})
    notes = compete(tmp_path, entries).stderr
    assert notes.count("same source") == 1 and "comments and spacing: ada, bob." in notes
    rows = grades(tmp_path).values()
    assert [row["same_source_as"] for row in rows] == ["bob", "ada", "", "", ""]
    assert "same source" in (tmp_path / "out" / "report.html").read_text()
    for page in (tmp_path / "out" / "entrants").iterdir():
        assert "same source" not in page.read_text()
