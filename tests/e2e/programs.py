"""Small bot programs for the tests, and ways to watch their processes."""
import json
import re
import textwrap
from pathlib import Path

from harness import ROOT, run

STARTERS = ROOT / "bot" / "starters"


def write(path, text, executable=False):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    if executable:
        path.chmod(0o755)
    return path


def python_bot(path, before="", each_turn=""):
    """A bot that plays its first legal move, after doing what it is given."""
    return write(path, "\n".join([
        "import json, os, sys, time",
        textwrap.dedent(before),
        "for line in sys.stdin:",
        "    question = json.loads(line)",
        textwrap.indent(textwrap.dedent(each_turn), "    "),
        "    print(question['legal'][0], flush=True)\n"]))


def question(game, turn, legal, view, seat=0, seed=77):
    return json.dumps({"game": game, "turn": turn, "seat": seat, "seed": seed, "time_ms": 1000,
                       "legal": legal, "view": view}) + "\n"


def check(game, bot, *arguments, **options):
    return run("parlor-arena", "check", game, bot, *arguments, **options).stdout


def clock(milliseconds):
    return "--set", f"move_ms={milliseconds}", "--set", "bank_ms=0"


def finished_codes(bot):
    return re.findall(r"^result (\w+):", bot.finish(), re.MULTILINE)


def processes_with(word):
    """The ids of the living processes that have this word in their command line."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if word.encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            pass
    return found
