"""Bots and readers that the arena's tests share."""
import json
import textwrap
from pathlib import Path

from harness import run

PICTURE = "S.*.*.\n......\n*....*\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return path


def program(path, each_turn="", answer='question["legal"][0]'):
    """Writes a Python bot that runs `each_turn` before every answer."""
    body = textwrap.indent(textwrap.dedent(each_turn), "    ")
    return write(path, "import json, os, sys, time\n"
                       "for line in sys.stdin:\n"
                       "    question = json.loads(line)\n"
                       f"{body}\n"
                       f"    print({answer}, flush=True)\n")


def course_brain(path, direction="hoeyre"):
    return write(path, f"""\
        class Sauehjerne:
            def __init__(self, sau, spillbrett):
                pass

            def velg_retning(self):
                print("tenker")
                return "{direction}"
        """)


def arena(*arguments, **options):
    return run("parlor-arena", *arguments, **options)


def match_json(*arguments):
    return json.loads(arena("match", *arguments, "--json").stdout)


def standings(folder):
    """The rows by name, best first."""
    rows = json.loads((folder / "standings.json").read_text())["standings"]
    return {row["name"]: row for row in rows}


def replays(folder):
    """Each replay's name, and when it was written."""
    return {path.name: path.stat().st_mtime_ns for path in (folder / "replays").glob("*.replay")}


def log_of(folder, name):
    return "".join(path.read_text() for path in (folder / "logs").glob(f"*-{name}-*.log"))


def living_processes():
    """Each one's id, with its parent's id and its command line."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, parent = (folder / "stat").read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                found[int(folder.name)] = int(parent), (folder / "cmdline").read_bytes()
        except OSError:
            pass
    return found


def processes_marked(mark):
    return [id for id, (_, line) in living_processes().items() if mark.encode() in line]


def descendants(root):
    processes = living_processes()
    family = [root]
    for member in family:
        family += [id for id, (parent, _) in processes.items() if parent == member]
    return family[1:]
