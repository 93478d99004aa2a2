"""Brains in the styles of the course IN1000, through `parlor-bot --stdio` and the arena."""
import importlib.util
import textwrap

import pytest

from harness import ROOT, run
from programs import STARTERS, check, python_bot, question, write

MOVES = ["up", "down", "left", "right", "stay"]


def tick(number, x=2, wolf=(5, 5, 5, 5), grass=((3, 1), (3, 1), (9, 9)), size=(18, 14), seed=77):
    """We are the second of two sheep, and the nearer of two wolves is the second too."""
    return question("sheep", number, MOVES, {
        "width": size[0], "height": size[1], "ticks": 300,
        "sheep": [{"x": 0, "y": 0, "score": 0, "alive": number == 1},
                  {"x": x, "y": 1, "score": 3 - len(grass), "alive": True}],
        "wolves": [dict(zip(("x", "y", "to_x", "to_y"), each)) for each in ((17, 13) * 2, wolf)],
        "grass": [{"x": x, "y": y} for x, y in grass], "stones": [{"x": 4, "y": 4}],
    }, seat=1, seed=seed)


def brain(body, top="", name="Sauehjerne"):
    return "\n".join([
        textwrap.dedent(top),
        f"class {name}:",
        "    def __init__(self, sau, spillbrett):",
        "        self._sau, self._spillbrett = sau, spillbrett",
        "    def velg_retning(self):",
        "        sau, brett = self._sau, self._spillbrett",
        textwrap.indent(textwrap.dedent(body), " " * 8), ""])


def play(bot, lines=tick(1), status=0):
    done = run("parlor-bot", bot, "--stdio", input=lines, status=status)
    return done.stdout.split(), done.stderr


def test_the_board_has_every_name_that_brains_use_and_objects_keep_their_identity(tmp_path):
    bot = write(tmp_path / "ada.py", brain("""
        ulv, gress, stein = brett.ulv(), brett.gress(), brett.steiner()
        assert ulv is brett.hent_ulv() is brett._ulv
        assert gress == brett.hent_gress() == brett._gress
        assert stein == brett.hent_steiner() == brett.hent_stein() == brett._steiner
        assert sau is brett.hent_sauer()[1] is brett._sauer[1]
        assert vars(self).setdefault("first", [ulv, *gress, *stein]) == [ulv, *gress, *stein]
        assert [brett.rute_tilgjengelig(*cell) for cell in [(0, 0), (17, 13), (4, 4), (-1, 0),
                (18, 0), (0, 14)]] == [True, True, False, False, False, False]
        print(brett.runde(), sau.score(), [each.er_spist() for each in gress + brett._sauer])
        for each in (sau, ulv, stein[0]):
            print(each.rute_venstre(), each.rute_topp(), each.hent_posisjon_venstre(),
                  each.hent_posisjon_topp(), end="; ")
        print(repr(ulv.retning()))
        return "hoeyre"
        """))
    moves, log = play(bot, tick(1) + tick(2, x=3, wolf=(5, 5, 5, 4), grass=[(9, 9)]))
    assert log.splitlines() == [
        "1 0 [False, False, False, False, False]",
        "2 1 100 50; 5 5 250 250; 4 4 200 200; ''",
        "11 2 [True, True, False, True, False]",
        "3 1 150 50; 5 5 250 225; 4 4 200 200; 'opp'",
    ]
    assert moves == ["right", "right"]


def test_words_and_enums_move_and_anything_else_stays_with_a_warning(tmp_path):
    bot = write(tmp_path / "ada.py", brain("return ANSWERS.pop(0)", top="""
        import enum
        Retning = enum.Enum("Retning", {"OPP": "opp", "STILLE": ""})
        ANSWERS = ["opp", "ned", "venstre", "hoeyre", "", Retning.OPP, Retning.STILLE,
                   None, "nord", ["opp"]]"""))
    moves, log = play(bot, "".join(tick(number) for number in range(1, 13)))
    assert moves == MOVES + ["up"] + ["stay"] * 6
    warnings = [line for line in log.splitlines() if line.startswith("Warning")]
    assert [warning.split()[3] for warning in warnings] == ["8", "9", "10", "11", "12"]
    assert "'nord'" in warnings[1] and "IndexError" in warnings[3]
    assert log.count("Traceback") == 1 and "course_brain" not in log


def test_a_hand_in_loads_its_own_files_but_our_course_modules(tmp_path):
    folder = tmp_path / "Åse Ødegård" / "oblig 8" / "kode"
    for module in ("gress", "stein", "sau", "ulv", "spillbrett"):
        write(folder / f"{module}.py", "import pgzrun")
    write(folder / "hjelp.py", "VEI = open('vei.txt').read()")
    write(folder / "vei.txt", "ned")
    write(folder / "gammel" / "sauehjerne.py", brain("return 'opp'"))
    write(tmp_path / "Åse Ødegård" / "__MACOSX" / "sauehjerne.py", "\0")
    write(folder / "sauehjerne.py", brain("""
        assert isinstance(sau, Sau) and isinstance(brett, spillbrett.Spillbrett)
        assert isinstance(brett.gress()[0], Gress) and isinstance(brett.ulv(), Ulv)
        return hjelp.VEI
        """, top="""
        from gress import Gress
        from stein import *
        from sau import Sau
        from ulv import Ulv
        import spillbrett, hjelp
        print("blåbær", Stein)
        if __name__ == "__main__":
            raise SystemExit("only a test")"""))
    moves, log = play(tmp_path / "Åse Ødegård")
    assert moves == ["down"] and "blåbær" in log
    output = check("sheep", tmp_path / "Åse Ødegård", "--sandbox", "--set", "ticks=2")
    assert "Åse Ødegård is ready to play" in output and "| blåbær" in output
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_class_can_be_picked_among_several(tmp_path):
    bot = write(tmp_path / "to.py",
                brain("return 'opp'", name="Forsiktig") + brain("return 'ned'", name="Modig"))
    assert play(f"{bot}:Forsiktig") == (["up"], "")
    moves, log = play(bot)
    assert moves == ["down"] and "Playing Modig" in log
    assert "only Forsiktig, Modig" in play(f"{bot}:Lur", status=1)[1]


def test_random_and_hashes_are_seeded(tmp_path):
    bot = write(tmp_path / "ada.py", brain("print(EARLY, random.random(), hash('sau')); return ''",
                                           top="import random\nEARLY = random.random()"))
    logs = [play(bot, tick(1, seed=seed))[1] for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


def test_another_size_of_map_gets_a_warning():
    assert "assume a map of 18x14" in play(STARTERS / "sauehjerne.py", tick(1, size=(20, 14)))[1]
    assert play(STARTERS / "sauehjerne.py") == (["right"], "")


@pytest.mark.parametrize("start, line_end, encoding", [
    ("", "\r\n", "utf-8-sig"), ("", "\r", "utf-8"), ("# coding: cp1252\n", "\n", "cp1252")])
def test_a_brain_plays_however_its_editor_saved_it(tmp_path, start, line_end, encoding):
    text = start + brain("return 'høyre'").replace("    ", "\t")
    (tmp_path / "ada.py").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert play(tmp_path / "ada.py") == (["right"], "")


@pytest.mark.parametrize("source, cause", [
    (brain("return 'opp"), "SyntaxError"),
    (brain("return ''", top="import hjelp"), "line 1: No module named 'hjelp'"),
    (brain("return ''").replace(", spillbrett):", "):"), "positional argument"),
    ("class Sauehjerne:\n    pass\n", "no class with a method velg_retning"),
], ids=range(4))
def test_a_brain_that_cannot_be_built_has_crashed(tmp_path, source, cause):
    output = check("sheep", write(tmp_path / "sauehjerne.py", source))
    assert "(crashed)" in output and cause in output.splitlines()[1]


def test_both_rules_tell_a_brain_from_a_program_alike(tmp_path):
    spec = importlib.util.spec_from_file_location(
        "course", ROOT / "common/connect/connect_finder.py")
    course = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(course)
    for path, is_brain in [
        (write(tmp_path / "ada.py", brain("return ''")), True),
        (write(tmp_path / "Sauehjerne.py", "from ada import *"), True),
        (python_bot(tmp_path / "plain.py"), False),
        (python_bot(tmp_path / "adapted.py", before=brain("return ''")), False),
    ]:
        assert course.is_course_brain(str(path)) == is_brain
        run("parlor-bot", path, "--check-for", "rps", status=2 if is_brain else 0)
