"""What a game of a course brain that does nothing costs, against the least that it could cost.

The floor is a fork of a warm Python and 300 small exchanges over pipes. The game is played in the
sandbox, through the server, on a map that is all grass and has no wolf, or on a given map
without its wolves.
"""
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

TICKS, FEW_GAMES, MANY_GAMES, ROUNDS = 300, 10, 110, 5
FULL_MEADOW = "\n".join(["S" + "*" * 17, *["*" * 18] * 12, "*" * 17 + "."]) + "\n"
WOLF_LINE = re.compile(r"^(ulv|wolf)\b.*", re.MULTILINE)
SURVIVAL_POINTS = 10
IDLE_BRAIN = """class Sauehjerne:
    def __init__(self, sau, spillbrett):
        pass

    def velg_retning(self):
        return ""
"""


@dataclass
class GameCost:
    """CPU milliseconds for one game."""
    machine: float  # all that the processors did, the kernel's own threads included
    own: float  # our processes alone, which other work on the machine touches less


def machine_seconds() -> float:
    user, nice, system, _, _, irq, soft_irq = Path("/proc/stat").read_text().split()[1:8]
    return sum(map(int, (user, nice, system, irq, soft_irq))) / os.sysconf("SC_CLK_TCK")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost_of_a_game(play: Callable[[int], None]) -> GameCost:
    """The difference between many games and few, which leaves out starting up."""
    taken = []
    for games in FEW_GAMES, MANY_GAMES:
        machine, own = machine_seconds(), children_seconds()
        play(games)
        taken.append((machine_seconds() - machine, children_seconds() - own))
    return GameCost(*((many - few) * 1000 / (MANY_GAMES - FEW_GAMES) for few, many in zip(*taken)))


def play_floor_game() -> None:
    (questions, ask), (answers, answer) = os.pipe(), os.pipe()
    child = os.fork()
    if child == 0:
        os.close(ask)
        while os.read(questions, 64):
            os.write(answer, b"stay\n")
        os._exit(0)
    for _ in range(TICKS):
        os.write(ask, b"tick\n")
        os.read(answers, 64)
    for end in questions, ask, answers, answer:
        os.close(end)
    os.waitpid(child, 0)


def play_floor(games: int) -> None:
    subprocess.run([sys.executable, __file__, str(games)], check=True)


def play_arena(arena: str, entrant: str, map_file: Path, games: int) -> None:
    out = map_file.with_name("out")
    subprocess.run([arena, "run", "sheep", entrant, "--maps", str(map_file), "--games", str(games),
                    "--out", str(out)], check=True, stdout=subprocess.DEVNULL)
    row, = json.loads((out / "standings.json").read_text())["standings"]
    if row["games"] != games or row["faults"] or row["score"] < SURVIVAL_POINTS:
        sys.exit(f"{entrant} did not play its games through, so the time means nothing")
    shutil.rmtree(out)


def measure(arena: str, course_map: Path | None) -> dict[str, list[GameCost]]:
    """Each case's cost in each round. The cases take turns, so a swing touches all alike."""
    with tempfile.TemporaryDirectory() as name:
        map_file, brain = Path(name, "grass.txt"), Path(name, "idle.py")
        text = course_map.read_text() if course_map else FULL_MEADOW
        map_file.write_text(WOLF_LINE.sub("", text))
        brain.write_text(IDLE_BRAIN)
        cases: dict[str, Callable[[int], None]] = {
            "floor": play_floor,
            "course brain": lambda games: play_arena(arena, str(brain), map_file, games),
            "built-in bot": lambda games: play_arena(arena, "random", map_file, games),
        }
        rounds = [{case: cost_of_a_game(play) for case, play in cases.items()}
                  for _ in range(ROUNDS)]
    return {case: [costs[case] for costs in rounds] for case in cases}


def median_ratio(costs: list[GameCost], floors: list[GameCost]) -> GameCost:
    pairs = list(zip(costs, floors))
    return GameCost(statistics.median(cost.machine / floor.machine for cost, floor in pairs),
                    statistics.median(cost.own / floor.own for cost, floor in pairs))


if __name__ == "__main__":
    for _ in range(int(sys.argv[1])):
        play_floor_game()
