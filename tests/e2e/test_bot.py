"""parlor-bot: its command line, --stdio, and play on a server."""
import json
import os
import re
import shutil
import signal

import pytest

from harness import run, wait_until
from programs import STARTERS, processes_with, python_bot, question, write

THROWS = ["rock", "paper", "scissors"]


def rps_lines(theirs, seed=77):
    views = [None] + [{"mine": "rock", "theirs": throw} for throw in theirs]
    return "".join(question("rps", turn, THROWS, {"rounds": 1000, "last": last}, seed=seed)
                   for turn, last in enumerate(views, 1))


def answers(bot, lines, **options):
    return run("parlor-bot", bot, "--stdio", input=lines, **options).stdout.split()


def results(output):
    return re.findall(r"^result \w+: (.*)$", output, re.MULTILINE)


def test_the_list_has_every_classic_bot_and_random_for_every_game():
    bots = json.loads(run("parlor-bot", "--list", "--json").stdout)["bots"]
    names = {(bot["game"], bot["name"]) for bot in bots}
    assert names >= {(game, "random") for game in ("rps", "pigtail", "sheep", "reverse")}
    assert names >= {("rps", "historian"), ("pigtail", "counter"), ("reverse", "greedy")}
    text = run("parlor-bot", "--list").stdout
    assert all(bot["help"] and bot["help"] in text for bot in bots)


def test_stdio_takes_the_least_that_a_view_may_hold():
    pigtail = {"deck": [9, 8, 13, 7], "pile": [1, 0, 0, 0], "mine": [0, 1, 0, 0],
               "theirs": [3, 4, 0, 6], "top": "S"}
    sheep = {"width": 18, "height": 14, "ticks": 300, "grass": [{"x": 0, "y": 2}], "stones": [],
             "sheep": [{"x": 0, "y": 0, "score": 0, "alive": True}], "wolves": []}
    assert answers("counter", question("pigtail", 1, ["draw", "H2"], pigtail)) == ["draw"]
    assert answers("grazer", question("sheep", 1, ["up", "down", "left", "right", "stay"],
                                      sheep)) == ["down"]
    assert answers("GREEDY", question("reverse", 1, ["1", "2", "3"], {"list": [1, 3, 2]})) == ["2"]


def test_turn_one_starts_a_new_match_and_the_seed_decides_the_dice():
    played = answers("most-common", rps_lines(["rock"] * 3) + "\r\n" + rps_lines(["paper"]))
    assert played[1:4] == ["paper"] * 3 and played[5] == "scissors"
    lines = [rps_lines(["rock"] * 20, seed) for seed in (1, 1, 2)]
    played = answers("random", "".join(lines))
    assert played[:21] == played[21:42] != played[42:]


@pytest.mark.parametrize("line, cause", [
    ("hello\n", "no question in JSON"),
    (question("chess", 1, ["e4"], {}), "chess"),
    (question("rps", 1, [], {}), "legal"),
    (question("rps", 0, THROWS, {}), "turn"),
    (question("rps", 2, THROWS, {"last": {"mine": "rock", "theirs": "lizard"}}), "such a view"),
    ("x" * (1024 * 1024 + 1), "longer than"),
], ids=range(6))
def test_stdio_names_a_bad_line(line, cause):
    done = run("parlor-bot", "historian", "--stdio", input=rps_lines([]) + line, status=1)
    assert "Line 2" in done.stderr and cause in done.stderr


def test_stdio_serves_every_kind_of_program_and_leaves_no_files(tmp_path):
    folder = tmp_path / "team æ"
    write(folder / "move.txt", "paper\n")
    write(folder / "run", "#!/bin/sh\nwhile read q; do cat move.txt; done\n", executable=True)
    script = write(tmp_path / "script", "#!/bin/sh\nwhile read q; do echo paper; done\n", True)
    shutil.copy(STARTERS / "starter.py", tmp_path / "LOUD.PY")
    for bot in (folder, script, tmp_path / "LOUD.PY", "exec:sed -u s/.*/paper/",
                STARTERS / "starter.js", STARTERS / "starter.c"):
        assert answers(bot, rps_lines(["rock", "rock"]))[1:] == ["paper", "paper"], bot

    where = write(tmp_path / "where.c", '#include <stdio.h>\n'
                  'int main(int n, char **v) { puts(v[0]); }')
    program, = answers(where, "")
    wait_until(lambda: not os.path.exists(program), "the compiled program to be removed")


@pytest.mark.parametrize("arguments, cause", [
    ([], "Name a bot"),
    (["random"], "one of --join"),
    (["random", "--stdio", "--game", "rps"], "one of --join"),
    (["random", "--join", "ABCDEF", "--matches", "2"], "go with --game"),
    (["random", "--game", "rps"], "--server"),
    (["random", "--game", "chess"], "chess"),
    (["histrian", "--stdio"], "historian"),
    (["historian:x", "--stdio"], "a number from"),
    (["random:2", "--stdio"], "takes no number"),
    (["counter", "--game", "rps"], "no built-in bot 'counter' for rps"),
    (["gone.py", "--stdio"], "Cannot find the bot gone.py"),
    (["notes.txt", "--stdio"], "is no bot"),
    (["script", "--stdio"], "chmod +x"),
    ([".", "--stdio"], "no `run`"),
    (["exec: ", "--stdio"], "command must follow"),
    (["random", "--server", ":1", "--game", "rps", "--set", "colour=red"], "colour"),
])
def test_bad_usage_names_the_cause(tmp_path, arguments, cause):
    write(tmp_path / "notes.txt", "Hello", executable=True)
    write(tmp_path / "script", "#!/bin/sh\n")
    assert cause in run("parlor-bot", *arguments, status=2, cwd=tmp_path).stderr


def test_an_unknown_code_and_an_absent_server_are_named(server):
    arguments = ("parlor-bot", "random", "--server", server.address, "--join", "ZZZZZZ")
    assert "ZZZZZZ" in run(*arguments, status=1).stderr
    server.stop()
    assert server.address in run(*arguments, status=1).stderr


def test_two_bots_play_as_many_matches_as_asked_several_at_once(server, queue):
    bots = [queue(server, name, "--matches", 20, "--at-once", 8, rounds=100)
            for name in ("historian:2", "sequential")]
    winner, loser = (bot.finish() for bot in bots)
    assert len(results(winner)) == 20 and sorted(results(winner)) == sorted(results(loser))
    assert "20 matches: 20 won" in winner and "20 lost" in loser
    assert [line.split()[0] for line in winner.splitlines()[:8]] == ["match"] * 8


def test_against_passes_over_other_bots_and_nameless_twins_are_told_apart(server, queue):
    picky = queue(server, "random", "--name", "picky", "--against", "friend")
    picky.expect("match")
    twins = [queue(server, "sequential") for _ in range(2)]
    for twin in twins:
        assert sorted(results(twin.finish())[0].split(", ")) == ["sequential 2 5", "sequential 5"]
    friend = queue(server, "random", "--name", "friend", "--quiet")
    assert "friend" in results(picky.finish())[0]
    assert friend.finish() == ""


def test_a_bot_started_again_sees_every_turn_once_and_in_order(server, queue, start, tmp_path):
    first = python_bot(tmp_path / "first.py", each_turn="""
        if question["turn"] == 7:
            print("stuck", file=sys.stderr, flush=True)
            time.sleep(60)""")
    second = python_bot(tmp_path / "second.py",
                        each_turn="print('turn', question['turn'], file=sys.stderr)")
    no_clock = ("--set", "move_ms=0", "--set", "bank_ms=0")
    rival = queue(server, "sequential", *no_clock)
    bot = queue(server, first, "--name", "ada", *no_clock)
    code = bot.expect("match").split()[1]
    bot.expect("stuck")
    bot.kill()
    again = ("parlor-bot", second, "--server", server.address, "--name", "ada", "--join", code)
    done = run(*again)
    assert re.findall(r"turn (\d+)", done.stderr) == [str(turn) for turn in range(1, 11)]
    assert results(done.stdout) == results(rival.finish())
    assert results(run(*again).stdout) == results(done.stdout)


def test_bots_play_on_and_queue_again_after_the_server_restarts(start_server, queue, tmp_path):
    store, go = tmp_path / "store", tmp_path / "go"
    os.mkfifo(go)
    waiter = python_bot(tmp_path / "waiter.py", each_turn=f"""
        print("turn", question["turn"], file=sys.stderr, flush=True)
        if question["turn"] == 5:
            open({str(go)!r}).read()""")
    server = start_server(store=store)
    slow_clock = ("--set", "move_ms=60000")
    players = [queue(server, bot, *slow_clock) for bot in (waiter, "sequential")]
    lonely = queue(server, "random", rounds=3)
    lonely.expect("match")
    players[0].expect("turn 5")
    server.kill()
    players[0].expect("Trying again")
    go.write_text("")
    server = start_server(store=store, port=server.port)
    outputs = [player.finish() for player in players]
    assert re.findall(r"turn (\d+)", outputs[0]) == [str(turn) for turn in range(1, 11)]
    assert results(outputs[0]) == results(outputs[1]) and "(" not in results(outputs[0])[0]
    assert results(queue(server, "sequential", rounds=3).finish()) == results(lonely.finish())


def test_the_servers_clock_also_gets_the_hint_on_flushing(server, queue):
    short = ("--set", "move_ms=500", "--set", "bank_ms=0")
    rival = queue(server, "sequential", *short)
    output = queue(server, "exec:sed s/.*/rock/", *short).finish()
    assert "(timeout)" in output and "did not flush" in output
    assert "sequential 10" in rival.finish()


def test_a_late_answer_does_not_land_in_the_next_match(server, queue, tmp_path):
    bot = write(tmp_path / "late", f"""
        #!/bin/sh
        mkdir {tmp_path}/once 2>/dev/null && read q && sleep 1.1 && echo nonsense
        while read q; do echo rock; done
        """, executable=True)
    arguments = ("--set", "move_ms=1000", "--set", "bank_ms=0", "--matches", 2)
    queue(server, "sequential", *arguments)
    first, second = results(queue(server, bot, *arguments).finish())
    assert "late 0 (timeout)" in first and "(" not in second


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_programs_children_do_not_outlive_parlor_bot(server, queue, tmp_path, ending):
    program = python_bot(tmp_path / "parent.py", before="""
        if os.fork() == 0:
            print("forked", file=sys.stderr, flush=True)
        time.sleep(60)""")
    rival = queue(server, "random", "--set", "move_ms=60000")
    bot = queue(server, program, "--set", "move_ms=60000")
    bot.expect("forked")
    assert len(processes_with(str(program))) == 4  # with parlor-bot and the keeper
    bot.popen.send_signal(ending)
    wait_until(lambda: not processes_with(str(program)), "the program and its child to end")
    if ending == signal.SIGINT:
        assert "(resigned)" in rival.finish()


def test_a_bot_of_another_game_does_not_take_the_seat(server, start):
    person = start("parlor", "--server", server.address, "--name", "ada", "play", "rps",
                   "--set", "rounds=1")
    arguments = ("--server", server.address, "--join", person.expect("match").split()[1])
    assert "rps" in run("parlor-bot", "counter", *arguments, status=1).stderr
    person.type("paper")
    assert results(run("parlor-bot", "sequential", *arguments).stdout) == ["ada 1, sequential 0"]


def test_a_room_password_comes_from_a_file(start_server, tmp_path):
    password = write(tmp_path / "password", "open sesame\n")
    server = start_server("--password-file", password)
    arguments = ("parlor-bot", "greedy", "--server", server.address, "--game", "reverse",
                 "--seats", 1)
    assert "password" in run(*arguments, status=1).stderr
    assert results(run(*arguments, "--password-file", password).stdout)
