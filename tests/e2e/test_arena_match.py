"""parlor-arena match."""
import json
import os
import pty
import re
import resource
import subprocess
from xml.etree import ElementTree

import pytest

from arena_tools import arena, match_json, program, replays, standings
from harness import command, run

SVG = "{http://www.w3.org/2000/svg}"


def test_json_has_every_array_in_the_bots_order(tmp_path):
    rock = program(tmp_path / "rock.py", answer='"rock"')
    paper = program(tmp_path / "paper.py", answer='"paper"')
    game = {"scores": [0, 3], "ranks": [2, 1], "faults": [None, None]}
    assert match_json("rps", rock, paper, "--set", "rounds=3") == {
        "game": "rps", "bots": [str(rock), str(paper)], "mean": [0, 3],
        "games": [{"seats": [0, 1], **game}, {"seats": [1, 0], **game}]}


def test_seats_rotate_over_each_deal():
    games = match_json("reverse", "greedy", "greedy", "greedy", "--games", 20, "--seed", 1)["games"]
    assert [game["seats"] for game in games] == [[(b + k) % 3 for b in range(3)] for k in range(20)]
    scores = [game["scores"][0] for game in games]
    assert all(score == scores[k // 3 * 3] for k, score in enumerate(scores))
    assert len(set(scores)) > 2


def test_the_classic_results():
    assert 0.97 < match_json("pigtail", "counter", "draw", "--games", 400, "--seed", 1)["mean"][0]
    assert match_json("rps", "historian:2", "sequential", "--seed", 1)["mean"][0] > 990


def test_a_seed_gives_the_same_games_however_they_are_played():
    def games(bot, *more):
        return match_json("pigtail", bot, "counter", "--games", 12, *more)["games"]
    expected = games("random", "--seed", "x", "--jobs", 1)
    assert games("random", "--seed", "x", "--jobs", 3) == expected
    as_program = "exec:" + " ".join(command("parlor-bot", "random", "--stdio"))
    assert games(as_program, "--seed", "x") == expected


def test_a_bots_dice_do_not_change_later_deals():
    def scores(rival):
        result = match_json("reverse", "greedy", rival, "--games", 8, "--seed", 3)
        return [game["scores"][0] for game in result["games"]]
    assert scores("random") == scores("greedy")


def test_the_table_and_curve(tmp_path):
    rock = program(tmp_path / "<rock>.py", answer='"rock"')
    output = arena("match", "rps", rock, "sequential", "--set", "rounds=2", "--games", 4,
                   "--verbose", "--plot", tmp_path / "plot.svg").stdout
    assert "<rock>: rock. sequential: scissors -> <rock> wins\n" in output
    assert output.count(" -> ") == 8
    assert re.search(r"<rock> +4-0-0 +100.0% +34.2 to 100.0 +1.50 +0.00 to 1.50", output)
    assert re.search(r" 50% \|\*+[- ]", output) and "8 rounds" in output

    svg = ElementTree.parse(tmp_path / "plot.svg")
    heights = [float(line.get("y1")) for line in svg.iter(SVG + "line")]
    dashed, = (line for line in svg.iter(SVG + "line") if line.get("stroke-dasharray"))
    assert float(dashed.get("y1")) == (heights[0] + heights[-1]) / 2
    last = float(svg.find(SVG + "polyline").get("points").split(",")[-1])
    assert (heights[0] - last) / (heights[0] - heights[-1]) == 0.75
    assert "<rock>: 75.0%" in [text.text for text in svg.iter(SVG + "text")]


def test_the_printed_seed_repeats_the_match():
    arguments = "match", "sheep", "random", "--games", 3, "--set", "ticks=30"
    first = arena(*arguments).stdout
    seed = re.search(r", seed (\w+)", first)
    assert arena(*arguments, "--seed", seed[1]).stdout == first.replace(seed[0], "")


@pytest.mark.parametrize("bots, better, words", [
    (("draw", "counter"), 1, "counter is better than draw"),
    (("counter", "counter"), None, "Neither bot is better")])
def test_sprt_stops_once_it_knows(bots, better, words):
    done = arena("match", "pigtail", *bots, "--sprt", "--seed", 1, "--json")
    result = json.loads(done.stdout)
    assert result["sprt"]["better"] == better and words in done.stderr
    assert len(result["games"]) < (30 if better else 400)


def test_sprt_admits_when_the_games_ran_out():
    output = arena("match", "pigtail", "counter", "draw", "--sprt", "--games", 4).stdout
    assert "4 games cannot tell" in output


def test_a_late_answer_is_a_timeout_and_stays_out_of_the_next_game(tmp_path):
    late = program(tmp_path / "late.py", 'time.sleep(2.2 * (question["seat"] == 0))', '"paper"')
    result = match_json("rps", late, "sequential", "--set", "rounds=1", "--set", "move_ms=2000",
                        "--set", "bank_ms=0", "--jobs", 1)
    assert [game["faults"] for game in result["games"]] == [["timeout", None], [None, None]]
    assert result["games"][1]["scores"] == [1, 0]


def test_no_more_bots_think_at_once_than_there_are_jobs(tmp_path):
    alone = program(tmp_path / "alone.py", f"""
        os.mkdir({str(tmp_path / "thinking")!r})
        time.sleep(0.01)
        os.rmdir({str(tmp_path / "thinking")!r})""")
    result = match_json("rps", alone, alone, "--set", "rounds=10", "--jobs", 1)
    assert [game["faults"] for game in result["games"]] == [[None, None]] * 2


def test_out_holds_just_the_last_match(tmp_path):
    arena("match", "pigtail", "counter", "draw", "--games", 6, "--out", tmp_path)
    arena("match", "pigtail", "counter", "counter", "--games", 4, "--out", tmp_path)
    assert list(standings(tmp_path)) == ["counter", "counter (2)"]
    assert len(replays(tmp_path)) == 4 and (tmp_path / "report.html").exists()
    run("parlor", "replay", tmp_path / "replays" / min(replays(tmp_path)), "--verify")


def test_a_terminal_gets_a_progress_bar_and_interrupting_ends_the_match():
    ours, theirs = pty.openpty()
    with subprocess.Popen(command("parlor-arena", "match", "rps", "random", "random", "--games",
                                  100000, "--jobs", 1), stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while not re.search(rb"\[#*-+\] +\d+% \d+/100000 games, .* left", shown):
            shown += os.read(ours, 4096)
        process.terminate()
    os.close(ours)
    assert process.returncode == 1


@pytest.mark.parametrize("arguments, cause", [
    (["chess", "random"], "chess"),
    (["rps", "random"], "needs 2 bots, not 1"),
    (["rps", "random", "nobody"], "nobody"),
    (["rps", "random", "voter"], "voter"),
    (["rps", "random", "random", "--set", "colour=red"], "colour"),
    (["rps", "random", "random", "--games", "0"], "--games"),
    (["rps", "random", "random", "--seed", "x" * 1025], "--seed"),
    (["sheep", "voter", "--sprt"], "two bots")])
def test_bad_usage_names_the_cause(arguments, cause):
    assert cause in arena("match", *arguments, status=2).stderr


def test_many_programs_need_no_higher_limit_on_open_files():
    bot = "exec:while read line; do echo rock; done"
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    done = arena("match", "rps", bot, bot, "--games", 16, "--json", "--jobs", 16, "--set=rounds=3",
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard)))
    assert [game["faults"] for game in json.loads(done.stdout)["games"]] == [[None, None]] * 16


def test_a_solo_match_gives_the_figures_that_a_competition_would(tmp_path):
    terms = ("--maps", "meadow", "--maps", "orchard", "--games", 3, "--seed", "the same for both")
    result = match_json("sheep", "voter", "grazer", "--format", "solo", *terms,
                        "--out", tmp_path / "match")
    arena("run", "sheep", "voter", "grazer", *terms, "--out", tmp_path / "run")
    graded = json.loads((tmp_path / "run/standings.json").read_text())["standings"]
    assert dict(zip(result["bots"], result["mean"])) == {
        row["name"]: row["score"] for row in graded}
    assert [game["map"] for game in result["games"]] == ["meadow", "orchard"] * 3
    assert "holds a match" in arena("run", "sheep", "voter", "--out", tmp_path / "match",
                                    status=2).stderr
