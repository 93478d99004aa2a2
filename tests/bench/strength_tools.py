"""What the strength measures share: the real programs, samples, and figures with intervals."""
import json
import math
import os
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Sequence


@dataclass
class Figure:
    name: str
    value: float
    margin: Optional[float] = None  # half the width of the 95% interval
    digits: int = 3
    at_least: Optional[float] = None  # the target, if there is one
    at_most: Optional[float] = None


def mean(name: str, values: Sequence[float], **options: Any) -> Figure:
    """The mean of independent values, with its interval."""
    margin = None
    if len(values) > 1:
        margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return Figure(f"{name} (n={len(values)})", statistics.fmean(values), margin, **options)


@dataclass
class Bench:
    programs: Path
    data: Optional[Path]  # holds rps/, pigtail/ and sheep/
    sample: float
    seed: int

    def count(self, full: int) -> int:
        """A sample's size, scaled as the user asked."""
        return max(2, round(full * self.sample))

    def data_path(self, name: str) -> Optional[Path]:
        """Outside data, or None after saying that its measure is left out."""
        if self.data and (self.data / name).exists():
            return self.data / name
        print(f"  left out: the measure that needs DATA/{name}")
        return None

    def match(self, game: str, bots: Sequence[str], games: int,
              **settings: object) -> list[dict[str, Any]]:
        """The `games` of `parlor-arena match --json`."""
        command = [str(self.programs / "parlor-arena"), "match", game, *bots, "--json",
                   "--games", str(games), "--seed", str(self.seed)]
        for key, value in settings.items():
            command += ["--set", f"{key}={value}"]
        done = subprocess.run(command, capture_output=True, text=True)  # hides the progress bar
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return list(json.loads(done.stdout)["games"])

    def ask(self, bot: str, questions: Sequence[dict[str, Any]]) -> tuple[list[str], float]:
        """The answers of `parlor-bot BOT --stdio`, and the CPU seconds that it used."""
        lines = "".join(json.dumps(question) + "\n" for question in questions)
        before = children_cpu_seconds()
        done = subprocess.run([str(self.programs / "parlor-bot"), bot, "--stdio"], input=lines,
                              stdout=subprocess.PIPE, text=True, check=True)
        return done.stdout.split(), children_cpu_seconds() - before


def children_cpu_seconds() -> float:
    """Of all the programs that have ended so far, and those that they waited for."""
    times = os.times()
    return times.children_user + times.children_system
