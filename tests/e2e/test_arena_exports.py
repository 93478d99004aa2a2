"""parlor-arena run on the exports of learning platforms: whose bot is which."""
import json
import os
import shutil
import unicodedata

import pytest

from archives import (BAD, GOOD, RIGHT, WRONG, brain, compete, grades, listed, save, scores, tarred,
                      unpacked, zipped)
from arena_tools import arena, replays, standings

FIRST, SECOND = "deadline-2020-11-03-2359", "deadline-2020-11-10-2359"
LATE = "after_deadline_not_part_of_delivery"
HELPED = brain("retning.VEI", "import retning")

DEVILRY = {
    f"again/{FIRST}/sauehjerne.py": BAD,
    f"again/{SECOND}/oblig8.zip": zipped({"oblig8/hjerne.py": GOOD}),
    f"again/{SECOND}/{LATE}/sauehjerne.py": BAD,
    "old_style/deadline-okt.27.2020-23:59/sauehjerne.py": BAD,
    "old_style/deadline-des.1.2020-09_00/sauehjerne.py": GOOD,
    "old_style/deadline-nov.3.2020-23:59/sauehjerne.py": BAD,
    "old_style/deadline-May.30.2020-23:59/sauehjerne.py": BAD,
    "old_style/deadline-jan.5.2021-23:59/": "",
    f"report-last/{FIRST}/sauehjerne.py": HELPED,
    f"report-last/{FIRST}/retning.py": "VEI = 'hoeyre'",
    f"report-last/{FIRST}/old_duplicates/3.sauehjerne.py": BAD,
    f"report-last/{FIRST}/{LATE}/retning.py": "VEI = 'ned'",
    f"report-last/{SECOND}/rapport.pdf": "%PDF",
    f"only-late/{FIRST}/{LATE}/sauehjerne.py": GOOD,
    f"nothing/{FIRST}/": "",
    "__MACOSX/again/._x": "",
}


def test_devilry_gives_the_latest_delivery_in_time_that_holds_a_bot(tmp_path):
    export = save(tmp_path / "export.zip", zipped(DEVILRY))
    done = compete(tmp_path, export)
    assert scores(tmp_path) == dict.fromkeys(["again", "old_style", "report-last"], RIGHT)
    assert standings(tmp_path / "out")["again"]["file"] == "oblig8.zip/oblig8/hjerne.py"
    rows = grades(tmp_path)
    assert list(rows) == ["again", "nothing", "old_style", "only-late", "report-last"]
    assert "--late admits it" in rows["only-late"]["note"] and rows["only-late"]["score"] == ""
    assert "rapport.pdf" in rows["report-last"]["note"]
    assert "skipped only-late: " in done.stderr and "No bot played for 2 students" in done.stdout
    assert "only-late" in (tmp_path / "out" / "report.html").read_text()

    compete(tmp_path, export, "--late")
    assert scores(tmp_path) == {"old_style": RIGHT, "only-late": RIGHT, "again": WRONG,
                                "report-last": WRONG}
    assert not any(row["faults"] for row in standings(tmp_path / "out").values())


def test_an_export_reads_the_same_however_it_comes(tmp_path):
    enclosed = {f"in1000/oblig 8/{name}": contents for name, contents in DEVILRY.items()}
    expected = listed(save(tmp_path / "plain.zip", zipped(DEVILRY)))
    assert len(expected) == 5 and expected["old_style"].endswith("des.1.2020-09_00")
    folder = unpacked(tmp_path / "folder", DEVILRY)
    ways = [[folder], [unpacked(tmp_path / "enclosed", enclosed)],
            [save(tmp_path / "in1000_2020_1103_all.ZIP", zipped(enclosed))],
            [save(tmp_path / "twice.tar.gz", tarred({"export.zip": zipped(DEVILRY)}))],
            [save(tmp_path / "downloads" / "export.zip", zipped(DEVILRY)).parent],
            [path for path in folder.iterdir() if path.name != "__MACOSX"]]
    for arguments in ways:
        assert listed(*arguments) == expected, arguments
    save(tmp_path / "downloads" / "ada.py", GOOD)
    assert "whole class" in listed(tmp_path / "downloads")["export"]


def test_deliveries_are_not_ordered_by_guess(tmp_path):
    export = unpacked(tmp_path, {f"ada/{FIRST}/sauehjerne.py": BAD,
                                 "ada/deadline-soon/sauehjerne.py": GOOD,
                                 f"bob/{FIRST}/sauehjerne.py": GOOD,
                                 f"bob/{SECOND}/meny.py": "input()"})
    found = listed(export)
    assert "'soon' is no date" in found["ada"] and "has one, sauehjerne.py" in found["bob"]


def test_canvas_restores_the_names_of_files_that_were_uploaded_again(tmp_path):
    export = save(tmp_path / "submissions.zip", zipped({
        "van_der_berg_1001_9999_sauehjerne.py": BAD,
        "van_der_berg_1001_10000_sauehjerne-1.py": HELPED,
        "van_der_berg_1001_10001_retning-2.py": "VEI = open('vei-1.txt').read()",
        "van_der_berg_1001_10002_vei-1.txt": "hoeyre",
        "group_1_1002_5001_oblig_100_200_a.tar-1.gz": tarred({"sauehjerne.py": GOOD}),
        "hansenola_1003_5002_sauehjerne.py": GOOD,
        "hansenola_1004_5003_sauehjerne.py": BAD,
        "copy_1006_5005_sauehjerne.py": BAD,
        "copy_1006_5006_sauehjerne (2).py": GOOD,
        "packed_1008_5007_sauehjerne.py": BAD,
        "packed_1008_5008_a.zip": zipped({"sauehjerne.py": BAD}),
        "packed_1008_5009_b.zip": zipped({"x/sauehjerne.py": GOOD}),
        "packed_1008_5010_svar.pdf": "%PDF",
        "typed_1007_text.html": "<p>hei",
        "tardy_LATE_1005_5004_sauehjerne.py": GOOD}))
    compete(tmp_path, export)
    assert scores(tmp_path) == {"van_der_berg": RIGHT, "group_1": RIGHT, "copy": RIGHT,
                                "packed": RIGHT,
                                "hansenola (1003)": RIGHT, "hansenola (1004)": WRONG}
    rows = grades(tmp_path)
    assert rows["typed"]["id"] == "1007" and "only text.html" in rows["typed"]["note"]
    assert rows["tardy"]["id"] == "1005" and "late" in rows["tardy"]["note"]
    assert "a later upload replaces it" in rows["van_der_berg"]["note"]


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_moodle_names_are_clean_in_every_encoding(tmp_path, locale):
    files = {unicodedata.normalize("NFD", "Åse Lé_11_assignsubmission_file_/sauehjerne.py"): GOOD,
             "Åse Lé_11_assignsubmission_onlinetext_/bot.py": BAD,
             "Åse Lé_11_assignfeedback_file_/bot.py": BAD,
             "Bj?rn ?s_12_assignsubmission_file/a/Sauehjerne.py": GOOD,
             "Zo??_13_assignsubmission_file_sauehjerne.py": GOOD,
             "No_Bot_14_assignsubmission_onlinetext/onlinetext.html": "hei"}
    archive = zipped(files).replace(b"Bj?rn ?s", "Bjørn Ås".encode("cp850"))
    export = save(tmp_path / "a.zip", archive.replace(b"Zo??", "Zoë".encode()))
    found = listed(export, env={**os.environ, "LC_ALL": locale})
    assert found.pop("No_Bot (14)").startswith("does not play")
    assert found == {"Åse Lé (11)": "sauehjerne.py", "Bjørn Ås (12)": "a/Sauehjerne.py",
                     "Zoë (13)": "sauehjerne.py"}


def test_a_new_download_plays_only_what_changed_and_the_final_needs_no_export(tmp_path):
    files = {"ada_101_501_sauehjerne.py": GOOD, "bob_102_502_a.zip": zipped({"hjerne.py": BAD}),
             "eve_103_503_sauehjerne.py": BAD, "eve_103_504_old.py": ""}
    export = save(tmp_path / "first.zip", zipped(files))
    compete(tmp_path, export)
    before, kept = replays(tmp_path / "out"), tmp_path / "out" / "hand-ins"
    export.unlink()
    save(kept / "ada" / "sauehjerne.py", BAD)
    save(kept / "bob" / "sauehjerne.py", GOOD)
    del files["eve_103_504_old.py"]
    files["eve_103_505_sauehjerne-1.py"] = GOOD
    export = save(tmp_path / "second.zip", zipped({f"x/{name}": files[name] for name in files}))
    assert "3 games, 2 already played" in compete(tmp_path, export).stdout
    assert len(before.items() & replays(tmp_path / "out").items()) == 2
    assert scores(tmp_path) == {"ada": RIGHT, "eve": RIGHT, "bob": WRONG}
    assert (tmp_path / "out" / "kept" / "hand-ins" / "ada" / "sauehjerne.1.py").read_text() == BAD
    assert not (kept / "eve" / "old.py").exists()
    export.unlink()
    moved = shutil.move(tmp_path / "out", tmp_path / "elsewhere")
    assert "Heat 1 of 1" in arena("final", moved, "--heats", 1, "--set", "ticks=3").stdout


def test_a_class_or_a_student_in_a_plain_archive_or_folder(tmp_path):
    group = {"class/ada/sauehjerne.py": GOOD, "class/bob.tgz": tarred({"x/hjerne.py": GOOD}),
             "class/eve.py": GOOD, "class/zed.pdf": "", "class/notes.txt": ""}
    for source in save(tmp_path / "a.zip", zipped(group)), unpacked(tmp_path / "b", group):
        assert list(listed(source)) == ["ada", "bob", "eve", "zed"]
    own = {"oblig/sauehjerne.py": GOOD, "oblig/gammel.py": BAD, "oblig/log_100_200_a.txt": ""}
    found = listed(save(tmp_path / "ada.zip", zipped(own)))
    assert "Not taken: ada.zip/oblig/gammel.py" in found["ada"]
    helped = unpacked(tmp_path / "bob", {"hjerne.py": HELPED, "retning.py": ""})
    assert listed(helped) == {"bob": "hjerne.py"}


MAIN = "int main(void) { return 0; }"


@pytest.mark.parametrize("files, names", [
    ({"src/main.c": MAIN, "include/a.h": "", "tests/t.c": MAIN, "Makefile": ""}, ["own"]),
    ({"src/sauehjerne.py": GOOD, "images/sau.png": ""}, ["own"]),
    ({"main.c": MAIN, "src/a.c": "int a;"}, ["own"]),
    ({"hjerne.py": brain("1", "import ting.a"), "ting/a.py": ""}, ["own"]),
    ({"ada/hjerne.py": GOOD, "test/hjerne.py": GOOD, "src/a.txt": ""}, ["ada", "src", "test"]),
    ({"ada.py": GOOD, "test/hjerne.py": GOOD}, ["ada", "test"]),
    ({"ada.py": GOOD, "bob.c": "int x("}, ["ada", "bob"]),
], ids=range(7))
def test_a_project_is_one_entrant_and_a_class_is_several(tmp_path, files, names):
    assert list(listed(unpacked(tmp_path / "own", files))) == names


def test_students_folders_may_be_named_one_by_one(tmp_path):
    ada = unpacked(tmp_path / "ada", {"sauehjerne.py": GOOD, "gammel/sauehjerne.py": BAD})
    bob = unpacked(tmp_path / "bob", {"sauehjerne.py": GOOD, "gammel.py": BAD})
    assert list(listed(ada, bob)) == ["ada", "bob"]


def test_a_match_takes_archives(tmp_path):
    old, new = (save(tmp_path / f"{name}.zip", zipped({"a/sauehjerne.py": source}))
                for name, source in (("old", BAD), ("new", GOOD)))
    lane = save(tmp_path / "lane.txt", "S*****.\n.......\n")
    result = json.loads(arena("match", "sheep", old, new, "--format", "solo", "--maps", lane,
                              "--set", "ticks=6", "--games", 1, "--json").stdout)
    assert (result["bots"], result["mean"]) == ([str(old), str(new)], [WRONG, RIGHT])
    both = save(tmp_path / "both.zip", zipped({"ada.py": GOOD, "bob.py": BAD}))
    assert "holds 2 hand-ins" in arena("match", "sheep", both, status=2).stderr


def test_one_student_among_empty_folders_is_still_an_export(tmp_path):
    files = {f"ada/{FIRST}/sauehjerne.py": BAD, f"ada/{SECOND}/hjerne.py": GOOD,
             "bob/": "", "eve/": ""}
    found = listed(save(tmp_path / "export.zip", zipped(files)))
    assert list(found) == ["ada", "bob", "eve"] and found["ada"].startswith("hjerne.py")
