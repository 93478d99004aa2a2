"""One set of cases, which `check` and parlor_connect.py must explain in the same words."""
import re

import pytest

from harness import run
from programs import check, clock, write
from test_course_brains import brain

pytest_plugins = ["web_fixtures"]

EXPLANATION = re.compile(r"^ *(?:Your bot is out(?: \(\w+\))?\. |(?=It was|It played|Warning: The|"
                         r"\d+ (?:move|error)))(.*)", re.MULTILINE)


def explanations(output):
    return {re.sub(r"in \d+ ms:", "in time:", line) for line in EXPLANATION.findall(output)}


@pytest.mark.parametrize("bot, words", [
    ("exit 0", "must keep answering"),
    ("read q; echo stay; read q; kill -SEGV $$", "signal 11 (Segmentation fault)"),
    ("read q; echo 'TypeError: no' >&2; echo '  at main' >&2; exit 3", "It said: TypeError: no"),
    ("exec sleep 60 >&-", "closed its stdout"),
    ("exec sleep 60", "still busy"),
    ("sed s/.*/stay/", "did not flush"),
    ("while read q; do printf stay; done", "no newline"),
    ("while read q; do :; done", "waited for more"),
    ("while read q; do echo Welcome; done", "anything else to stderr"),
    ("read q; echo stay; while read q; do echo north; done", 'turn 2 was "north"'),
    ("while read q; do echo '\"stay\"'; done", "no quotes"),
    ("while read q; do echo; done", 'was ""'),
    ("read q; printf %05000d 1; read q", "flooded stdout"),
    ("while read q; do printf 'stay\\nstay\\n'; done", "more often than it is asked"),
    ("while read q; do printf '\\357\\273\\277stay\\n'; done", "caught on tick 7 of 9"),
    (brain("return 'hoeyre' if brett.runde() < 20 else [][0]"), "5 errors came when no grass"),
    (brain("return 'opp' if brett.runde() < 20 else [][0]"), "5 moves were lost"),
    (brain("print('opp')"), "No move worked"),
    (brain("return 'opp"), "cannot start. SyntaxError in ada.py, line 6"),
], ids=range(19))
def test_both_say_the_same(tmp_path, gateway, connect, bot, words):
    is_silent = words in ("still busy", "did not flush", "no newline", "waited for more")
    field = "S.*...W\n" if "no grass" in words else "S.*.W\n"
    options = ("--set", f"map={write(tmp_path / 'lane.txt', field)}", "--set", "ticks=9",
               *clock(1000 if is_silent else 60000))
    bot = write(tmp_path / "ada.py", bot) if "class " in bot else f"exec:{bot}"
    connector = connect(gateway, bot, "--game", "sheep", *options)
    checked = explanations(check("sheep", bot, "--no-sandbox", *options))
    assert words in " ".join(checked) and explanations(connector.finish()) == checked


def test_a_replay_of_what_happened_can_be_watched(tmp_path):
    output = check("sheep", write(tmp_path / "ada.py", brain("return ''")))
    tick = re.search(r"caught on tick (\d+) of 300", output)[1]
    path = re.search("Watch it with: parlor replay (.*)", output)[1]
    assert re.search(rf"tick {tick}\. .*is caught", run("parlor", "replay", path).stdout)


def test_answering_twice_fails_the_check_and_is_warned_of_in_a_match():
    twice = "exec:while read q; do echo rock; sleep 0.01; echo rock; done"
    assert "is not ready" in check("rps", twice, "--set", "rounds=10")
    polite = "exec:while read q; do echo rock; done; echo rock; echo Thanks; echo Bye"
    output = run("parlor-arena", "match", "rps", twice, polite, "--set", "rounds=10").stdout
    assert output.count("answers more often than it is asked") == 1
