"""parlor-arena check: good bots pass, and each misbehaviour is told under its true cause."""
import re

import pytest

from harness import wait_until
from programs import STARTERS, check, clock, processes_with, python_bot, write


@pytest.mark.parametrize("game", ["rps", "pigtail", "sheep", "reverse"])
@pytest.mark.parametrize("starter", ["starter.py", "starter.js", "starter.c"])
def test_the_starters_play_every_game(game, starter):
    output = check(game, STARTERS / starter)
    assert "is ready to play" in output and "The slowest move took" in output


@pytest.mark.parametrize("starter", ["starter.cpp", "Starter.java"])
def test_the_starters_that_are_slow_to_compile_play_too(starter):
    assert "is ready to play" in check("reverse", STARTERS / starter)


def test_the_classic_test_is_passed_or_failed(tmp_path):
    # It beats `sequential` by knowing the cycle, and `historian:2` by playing that bot's part too.
    winner = write(tmp_path / "winner.py", """
        import collections, json, sys
        BEATS = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
        CYCLE = ["rock", "scissors", "paper"]
        mine, cyclic, followed = [], True, collections.defaultdict(collections.Counter)
        for line in sys.stdin:
            question = json.loads(line)
            if last := question["view"]["last"]:
                cyclic &= last["theirs"] == CYCLE[len(mine) % 3]
                followed[tuple(mine[-2:])][last["mine"]] += 1
                mine.append(last["mine"])
            expected = max(CYCLE, key=followed[tuple(mine[-2:])].__getitem__)
            print(BEATS[CYCLE[len(mine) % 3] if cyclic else BEATS[expected]], flush=True)
        """)
    output = check("rps", winner)
    assert "100.00% of the points against sequential" in output
    assert "passes the classic test" in output
    assert "fails the classic test" in check("rps", "random")


@pytest.mark.parametrize("command, fault, words", [
    ("exit 0", "crashed", "must keep answering"),
    ("read q; echo draw; read q; kill -SEGV $$", "crashed", "Segmentation fault"),
    ("no-such-program", "crashed", "not found"),
    ("exec sleep 60 >&-", "crashed", "closed its stdout"),
    ("sleep 60", "timeout", "still busy"),
    ("sed s/.*/draw/", "timeout", "did not flush"),
    ("while read q; do printf draw; done", "timeout", "no newline"),
    ("while read q; do :; done", "timeout", "waited for more"),
    ("yes noise >&2", "timeout", "The log is full|more lines"),
    ("yes banana", "illegal", '"banana", but the legal moves were: draw'),
    ("yes Welcome", "illegal", "anything else to stderr"),
    ("yes 'thinking about it'", "illegal", "anything else to stderr"),
    ("yes '\"draw\"'", "illegal", "no quotes"),
    ("yes ''", "illegal", 'was ""'),
    ("cat /dev/zero", "illegal", "flooded stdout"),
])
def test_a_fault_has_its_true_cause(command, fault, words):
    output = check("pigtail", f"exec:{command}", "--no-sandbox",
                   *(clock(500) if fault == "timeout" else ()))
    assert f"Your bot is out ({fault})" in output and "is not ready" in output
    assert re.search(words, output)


def test_a_traceback_is_shown(tmp_path):
    bot = python_bot(tmp_path / "bot.py", each_turn="1 / (question['turn'] - 3)")
    output = check("rps", bot)
    assert "before it answered turn 3. It said: ZeroDivisionError" in output
    assert re.search(r'\|   File ".*bot.py", line 5', output)


def test_a_missing_flush_shows_even_where_python_is_told_not_to_buffer(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    bot = write(tmp_path / "bot.py",
                "import json, sys\nfor line in sys.stdin: print(json.loads(line)['legal'][0])")
    output = check("rps", bot, *clock(2000))
    assert "flush=True" in output and "Traceback" not in output


def test_the_compilers_messages_are_shown(tmp_path):
    output = check("rps", write(tmp_path / "bot.c", "int main(void) { return oops; }"))
    assert "does not compile" in output and "oops" in output and "is not ready" in output


def test_the_slowest_move_is_named_and_paid_for_from_the_bank(tmp_path):
    bot = python_bot(tmp_path / "bot.py", each_turn="time.sleep(0.7 * (question['turn'] == 4))")
    output = check("sheep", bot, "--set", "move_ms=500", "--set", "ticks=5")
    assert "on turn 4: too slow" in output and "played to the end" in output


def test_the_bank_runs_out():
    output = check("sheep", "exec:while read q; do sleep 0.2; echo stay; done",
                   "--set", "move_ms=0", "--set", "bank_ms=500")
    assert re.search(r"\(timeout\). No answer to turn [23] ", output)


def test_much_on_stderr_does_not_block_a_bot(tmp_path):
    bot = python_bot(tmp_path / "bot.py", each_turn="print('x' * 1_000_000, file=sys.stderr)")
    output = check("sheep", bot, "--set", "ticks=5")
    assert "is ready to play" in output and "The log is full" in output and len(output) < 80_000


def test_a_program_that_ignores_the_end_and_its_child_are_ended(tmp_path):
    bot = python_bot(tmp_path / "stubborn.py", before="""
        import atexit
        atexit.register(time.sleep, 60)
        if os.fork() == 0:
            time.sleep(60)""")
    assert "is ready to play" in check("sheep", bot, "--set", "ticks=2")
    wait_until(lambda: not processes_with(str(bot)), "the program and its child to end")
