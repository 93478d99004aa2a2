"""Times a sandboxed competition at two sizes, and a long match between built-in bots.

Half of the entrants are course brains and half speak JSON lines. The targets hold for 200 entrants
and 20,000 games on two processors; other sizes are shown without them.
"""
import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = [HERE / "competition_entrant.py", HERE.parents[1] / "bot" / "starters" / "sauehjerne.py"]
BUILT_IN_MAPS = ["meadow", "clover", "pasture", "orchard", "burrows", "pens", "river"]
FULL_ENTRANTS, FULL_MATCH_GAMES = 200, 20000


@dataclass
class Cost:
    seconds: float
    megabytes: float  # the peaks of the arena and of its server, added


def peak_megabytes(process: int) -> float:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) * 1024 / 1e6


def sample_peaks(arena: int, peaks: dict[str, float]) -> None:
    try:
        peaks["arena"] = max(peaks["arena"], peak_megabytes(arena))
        for child in Path(f"/proc/{arena}/task/{arena}/children").read_text().split():
            if Path(f"/proc/{child}/comm").read_text() == "parlor-server\n":
                peaks["server"] = max(peaks["server"], peak_megabytes(int(child)))
    except OSError:
        pass  # it has just ended


def measure(command: list[str]) -> Cost:
    peaks = {"arena": 0.0, "server": 0.0}
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            sample_peaks(arena.pid, peaks)
            time.sleep(0.05)
    if arena.returncode != 0 or not peaks["server"]:
        sys.exit(f"failed, or ended too soon to be measured: {' '.join(command)}")
    return Cost(time.monotonic() - started, sum(peaks.values()))


def compete(arena: str, entrants: int, maps: list[str]) -> tuple[Cost, int]:
    with tempfile.TemporaryDirectory() as name:
        entries, out = Path(name, "entries"), Path(name, "out")
        entries.mkdir()
        for number in range(entrants):
            shutil.copy(SOURCES[number % 2], entries / f"student{number}.py")
        cost = measure([arena, "run", "sheep", str(entries), "--out", str(out), "--seed",
                        "the competition benchmark", *(f"--maps={map}" for map in maps)])
        rows = json.loads((out / "standings.json").read_text())["standings"]
    if len(rows) != entrants or any(row["faults"] for row in rows):
        sys.exit("an entrant was skipped or had a fault, so the time means nothing")
    return cost, sum(row["games"] for row in rows)


def show(name: str, value: float, most: float | None = None) -> bool:
    met = most is None or value <= most
    verdict = "" if most is None else f"at most {most:g}: {'met' if met else 'MISSED'}"
    print(f"{name:<58}{value:>8.1f}  {verdict}", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=HERE.parents[1] / "build" / "bin")
    parser.add_argument("--entrants", type=int, default=FULL_ENTRANTS, help="a multiple of 20")
    parser.add_argument("--match-games", type=int, default=FULL_MATCH_GAMES)
    parser.add_argument("--maps", help="a folder of maps (default: seven built-in ones)")
    options = parser.parse_args()
    if options.entrants <= 0 or options.entrants % 20:
        parser.error("--entrants must be a multiple of 20")
    arena = str(options.bin / "parlor-arena")
    maps = [options.maps] if options.maps else BUILT_IN_MAPS
    print(f"{len(os.sched_getaffinity(0))} processors", flush=True)

    match = measure([arena, "match", "pigtail", "counter", "draw",
                     f"--games={options.match_games}"])
    met = [show(f"{options.match_games} games of pigtail, seconds", match.seconds,
                15 if options.match_games == FULL_MATCH_GAMES else None)]
    small, games = compete(arena, options.entrants // 10, maps)
    show(f"{options.entrants // 10} entrants, {games} games, seconds", small.seconds)
    large, games = compete(arena, options.entrants, maps)
    full = options.entrants == FULL_ENTRANTS
    met += [
        show(f"{options.entrants} entrants, {games} games, seconds", large.seconds,
             180 if full else None),
        show("  arena and server together, MB", large.megabytes, 100 if full else None),
        show("  time against a tenth of the games", large.seconds / small.seconds,
             10 if full else None)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
