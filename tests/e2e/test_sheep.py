"""The rules, maps and bots of sheep, through the real programs."""
import json

import pytest

from arena_tools import arena, match_json, program

PICTURE = "# A small field\nS..*..X...\n.X....X.W.\n..**......\n"
OBJECTS = ("sau 0 0\nulv 800 600\nstein 800 600\ngress 150 0\ngress 150 0\ngress 200 100\n"
           "stein 100 50\ngress 850 0\nstein 800 0\nstein 850 50")


def map_setting(tmp_path, text):
    path = tmp_path / "field.txt"
    path.write_bytes(text.encode())
    return "--set", f"map={path}"


def scripted(tmp_path, name, moves):
    """A bot that makes these moves, then stays, and notes each view in NAME.views."""
    log = str(tmp_path / f"{name}.views")
    note = f"print(json.dumps(question['view']), file=open({log!r}, 'a'))"
    answer = f"({moves.split()!r} + ['stay'] * 99)[question['turn'] - 1]"
    return str(program(tmp_path / f"{name}.py", note, answer))


def views(tmp_path, name):
    return [json.loads(line) for line in (tmp_path / f"{name}.views").read_text().splitlines()]


def play(tmp_path, text, ticks, *bots):
    return match_json("sheep", *bots, *map_setting(tmp_path, text), "--set", f"ticks={ticks}",
                      "--games", "1", "--seed", "1")["games"][0]


def story(tmp_path, text):
    return arena("match", "sheep", "voter", *map_setting(tmp_path, text), "--set", "ticks=40",
                 "--seed", "1", "--verbose").stdout


def test_blocked_moves_are_stays_and_norwegian_is_understood(tmp_path):
    bot = scripted(tmp_path, "ola", "opp venstre HØYRE Ned hoeyre")
    game = play(tmp_path, "SX\n.*\n", 6, bot)
    assert (game["scores"], game["faults"]) == ([11], [None])
    path = [(view["sheep"][0]["x"], view["sheep"][0]["y"]) for view in views(tmp_path, "ola")]
    assert path == [(0, 0)] * 4 + [(0, 1), (1, 1)]


def test_a_wolf_leaves_its_stone_at_half_speed_and_the_caught_sheep_keeps_its_grass(tmp_path):
    text = "sau 0 0\ngress 0 0\ngress 0 0\nulv 150 0\nstein 150 0\ngress 100 0\n"
    assert play(tmp_path, text, 20, scripted(tmp_path, "still", ""))["scores"] == [2]
    seen = views(tmp_path, "still")
    assert [(view["wolves"][0]["x"], view["wolves"][0]["to_x"]) for view in seen] == [
        (3, 3), (3, 2), (2, 2), (2, 1), (1, 1)]
    assert (seen[0]["width"], seen[0]["height"], len(seen[0]["grass"])) == (18, 14, 3)
    assert seen[-1]["grass"] == [{"x": 2, "y": 0}]


def test_sheep_share_grass_reached_together_and_the_earlier_last_tuft_wins_a_tie(tmp_path):
    game = play(tmp_path, "*S*S.*\n", 6, scripted(tmp_path, "early", "right left left"),
                scripted(tmp_path, "late", "left right right right"))
    assert (game["scores"], game["ranks"]) == ([12, 12], [1, 2])


def test_a_sheep_that_is_out_keeps_its_points_and_its_rank(tmp_path):
    text = "sau 0 0\nsau 500 0\n" + "gress 50 0\n" * 11
    game = play(tmp_path, text, 4, scripted(tmp_path, "glutton", "right baa"),
                scripted(tmp_path, "idle", ""))
    assert (game["scores"], game["ranks"], game["faults"]) == ([11, 10], [1, 2], ["illegal", None])
    assert views(tmp_path, "idle")[-1]["sheep"][0]["alive"] is False


@pytest.mark.parametrize("clean, saved", [
    (PICTURE, "\ufeff" + PICTURE.lower().replace("\n", "\r\n\r\n")),
    (OBJECTS, "\ufeff\r\n" + OBJECTS.upper().replace("\n", "\r\n")),
    (OBJECTS, OBJECTS.replace(" ", ";").replace("50", "50.0")),
    (OBJECTS, OBJECTS.replace(" ", "\t").replace("sau", "sheep").replace("gress", "grass")),
], ids=["picture", "windows", "spreadsheet", "english"])
def test_a_map_plays_the_same_however_it_is_saved(tmp_path, clean, saved):
    expected = story(tmp_path, clean)
    assert "eats" in expected
    assert story(tmp_path, saved) == expected


@pytest.mark.parametrize("text, complaint", [
    ("..*\n.W.\n", "2: no sheep"),
    ("S..\n\n..\n", "3: this row has 2 cells, but the first has 3"),
    ("S" + "W" * 9, "1: a map has at most 8 wolves"),
    ("S" + "." * 64, "1: this row has 65 cells"),
    ("stein 0 0\nsau 0 0\n", "2: a sheep starts on a stone"),
    ("sau 0 0\nulv 0 0\n", "2: a sheep starts on a wolf"),
    ("sau 0 0\ngress 900 0\n", "2: x = 900 is off the board"),
    ("# mine\nsau 0 75\n", "2: y = 75 is off the grid"),
])
def test_a_bad_map_is_refused_with_file_line_and_cause(tmp_path, text, complaint):
    refusal = arena("match", "sheep", "voter", *map_setting(tmp_path, text), status=2).stderr
    assert f"{tmp_path / 'field.txt'}:{complaint}" in refusal


def test_sixteen_sheep_share_a_random_map():
    game = match_json("sheep", *["voter", "grazer"] * 8, "--set", "map=random", "--set", "ticks=30",
                      "--games", "1", "--seed", "1")["games"][0]
    assert game["faults"] == [None] * 16
    assert sum(game["scores"]) > 0


def test_the_champion_clears_a_map_and_a_seed_repeats_its_moves(tmp_path):
    def told():
        return arena("match", "sheep", "champion", *map_setting(tmp_path, OBJECTS), "--set",
                     "ticks=60", "--seed", "3", "--verbose").stdout

    first = told()
    assert "survives (13)" in first
    assert told() == first
