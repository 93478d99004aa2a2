"""Times one sandboxed game against its floor, a competition at two sizes, and a long match.

Half of the entrants are course brains and half speak JSON lines. The targets hold for 200 entrants
and 20,000 games on two processors; other sizes are shown without them.
"""
import argparse
import contextlib
import ctypes
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import competition_floor
from competition_floor import children_seconds

HERE = Path(__file__).resolve().parent
SOURCES = [HERE / "competition_entrant.py", HERE.parents[1] / "bot" / "starters" / "sauehjerne.py"]
BUILT_IN_MAPS = ["meadow", "clover", "pasture", "orchard", "burrows", "pens", "river"]
FULL_ENTRANTS, FULL_MATCH_GAMES = 200, 20000
PARTS = ["floor", "match", "competition"]
DEALS = 10
PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # of every process, the entrants included
    megabytes: float  # the peaks of the arena, its server and its warm Python, added


def peak_megabytes(process: int) -> float:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) * 1024 / 1e6


def children_of(process: int) -> list[int]:
    return list(map(int, Path(f"/proc/{process}/task/{process}/children").read_text().split()))


def sample_peaks(arena: int, peaks: dict[str, float]) -> None:
    try:
        peaks["arena"] = max(peaks["arena"], peak_megabytes(arena))
        for child in children_of(arena):
            name = Path(f"/proc/{child}/comm").read_text()
            if name == "parlor-server\n":
                peaks["server"] = max(peaks["server"], peak_megabytes(child))
            for first in children_of(child) if name == "bwrap\n" else ():
                peaks["python"] = max([peaks["python"], *map(peak_megabytes, children_of(first))])
    except OSError:
        pass  # it has just ended


def reap_orphans() -> None:
    """Each sandbox leaves its first process to us, and with it the entrant's CPU time."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


def measure(command: list[str]) -> Cost:
    peaks = {"arena": 0.0, "server": 0.0, "python": 0.0}
    started, cpu_before = time.monotonic(), children_seconds()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            sample_peaks(arena.pid, peaks)
            time.sleep(0.05)
    seconds = time.monotonic() - started
    if arena.returncode != 0 or not peaks["server"]:
        sys.exit(f"failed, or ended too soon to be measured: {' '.join(command)}")
    reap_orphans()
    return Cost(seconds, children_seconds() - cpu_before, sum(peaks.values()))


def compete(arena: str, entrants: int, maps: list[str]) -> tuple[Cost, int]:
    with tempfile.TemporaryDirectory() as name:
        entries, out = Path(name, "entries"), Path(name, "out")
        entries.mkdir()
        for number in range(entrants):
            shutil.copy(SOURCES[number % 2], entries / f"student{number}.py")
        cost = measure([arena, "run", "sheep", str(entries), "--out", str(out), "--seed",
                        "the competition benchmark", f"--games={DEALS}",
                        *(f"--maps={map}" for map in maps)])
        rows = json.loads((out / "standings.json").read_text())["standings"]
    if len(rows) != entrants or any(row["faults"] for row in rows):
        sys.exit("an entrant was skipped or had a fault, so the time means nothing")
    return cost, sum(row["games"] for row in rows)


def show(name: str, value: float, most: float | None = None) -> bool:
    met = most is None or value <= most
    verdict = "" if most is None else f"at most {most:g}: {'met' if met else 'MISSED'}"
    print(f"{name:<58}{value:>8.2f}  {verdict}", flush=True)
    return met


def show_cost(name: str, cost: Cost, most_seconds: float | None = None) -> bool:
    met = show(f"{name}, seconds", cost.seconds, most_seconds)
    show("  CPU seconds", cost.cpu_seconds)
    return met


def time_against_floor(arena: str, course_map: Path | None) -> bool:
    costs = competition_floor.measure(arena, course_map)
    met = True
    for case, rounds in costs.items():
        show(f"{case}, CPU ms a game", statistics.median(cost.machine for cost in rounds))
        show("  by our own processes alone", statistics.median(cost.own for cost in rounds))
        if case != "floor":
            ratio = competition_floor.median_ratio(rounds, costs["floor"])
            most = 3.5 if case == "course brain" else None
            met &= show("  against the floor", ratio.machine, most)
            show("  against the floor, by our own processes alone", ratio.own)
    return met


def time_matches(arena: str, games: int) -> bool:
    small, large = (measure([arena, "match", "pigtail", "counter", "draw", f"--games={count}"])
                    for count in (games // 10, games))
    full = games == FULL_MATCH_GAMES
    show_cost(f"{games // 10} games of pigtail", small)
    return all([show_cost(f"{games} games of pigtail", large, 15 if full else None),
                show("  CPU a game against a tenth of the games",
                     large.cpu_seconds / small.cpu_seconds / 10, 1.3 if full else None)])


def time_competitions(arena: str, entrants: int, maps: list[str]) -> bool:
    small, games = compete(arena, entrants // 10, maps)
    show_cost(f"{entrants // 10} entrants, {games} games", small)
    large, games = compete(arena, entrants, maps)
    full = entrants == FULL_ENTRANTS
    return all([show_cost(f"{entrants} entrants, {games} games", large, 360 if full else None),
                show("  CPU ms a game", large.cpu_seconds * 1000 / games),
                show("  arena, server and warm Python, MB", large.megabytes, 100 if full else None),
                show("  time against a tenth of the games", large.seconds / small.seconds,
                     10 if full else None)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=HERE.parents[1] / "build" / "bin")
    parser.add_argument("--entrants", type=int, default=FULL_ENTRANTS, help="a multiple of 20")
    parser.add_argument("--match-games", type=int, default=FULL_MATCH_GAMES)
    parser.add_argument("--maps", help="a folder of maps (default: seven built-in ones)")
    parser.add_argument("--floor-map", type=Path, help="a list of objects, as the course has them")
    parser.add_argument("--part", choices=PARTS, help="run only this one")
    options = parser.parse_args()
    if options.entrants <= 0 or options.entrants % 20:
        parser.error("--entrants must be a multiple of 20")
    arena = str(options.bin / "parlor-arena")
    maps = [options.maps] if options.maps else BUILT_IN_MAPS
    print(f"{len(os.sched_getaffinity(0))} processors", flush=True)
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    parts: dict[str, Callable[[], bool]] = {
        "floor": lambda: time_against_floor(arena, options.floor_map),
        "match": lambda: time_matches(arena, options.match_games),
        "competition": lambda: time_competitions(arena, options.entrants, maps)}
    met = [parts[part]() for part in PARTS if options.part in (None, part)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
