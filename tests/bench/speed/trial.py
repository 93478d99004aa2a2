"""Runs a server under the load generator: alone, or taking short turns with others."""
import contextlib
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from typing import Iterator, Sequence

TURN_SECONDS = 0.1
WARM_UP_MS = 2000  # enough for Node's compiler
MEASURE_MS = 4000


@dataclass
class Trial:
    server: Sequence[object]
    load: Sequence[object]
    options: dict[str, int]


@dataclass
class Sample:
    reveals: int
    cpu_seconds: float
    seconds: float
    idle_bytes: int
    bytes: int
    p99_ms: float
    max_ms: float
    start_seconds: float

    @property
    def rate(self) -> float:
        """Rounds of rps for each second of the server's CPU."""
        return self.reveals / 2 / self.cpu_seconds


@dataclass
class Running:
    server: "subprocess.Popen[str]"
    load: "subprocess.Popen[str]"
    start_seconds: float

    def send_signal(self, number: int) -> None:
        self.load.send_signal(number)
        self.server.send_signal(number)

    def sample(self) -> Sample:
        output = self.load.communicate()[0]
        if self.load.returncode != 0:
            sys.exit("The load generator failed.")
        return Sample(start_seconds=self.start_seconds, **json.loads(output))


@contextlib.contextmanager
def on_processor(index: int, command: Sequence[object]) -> Iterator["subprocess.Popen[str]"]:
    """Left to the scheduler, a server and its load share a core in some runs and not in others."""
    processor = sorted(os.sched_getaffinity(0))[index]
    with subprocess.Popen(["taskset", "--cpu-list", str(processor), *map(str, command)],
                          stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def start(trial: Trial) -> Iterator[Running]:
    began = time.monotonic()
    with on_processor(0, trial.server) as server:
        assert server.stdout
        port = server.stdout.readline().rpartition(":")[2].strip()
        start_seconds = time.monotonic() - began
        options = [f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
                   for key, value in trial.options.items()]
        with on_processor(-1, [*trial.load, f"--port={port}", f"--pid={server.pid}",
                               *options]) as load:
            yield Running(server, load, start_seconds)


def run_alone(trial: Trial) -> Sample:
    with start(trial) as running:
        return running.sample()


def run_in_turns(trials: dict[str, Trial]) -> dict[str, Sample]:
    """A shared machine's speed swings by a third within seconds. Short turns, with all the others
    stopped, let each swing touch all alike. They spoil latencies, but not costs in CPU time."""
    times = {"warm_up_ms": WARM_UP_MS * len(trials), "measure_ms": MEASURE_MS * len(trials)}
    with contextlib.ExitStack() as stack:
        runs = {}
        for name, trial in trials.items():
            runs[name] = stack.enter_context(start(replace(trial, options=trial.options | times)))
            runs[name].send_signal(signal.SIGSTOP)
        for running in itertools.cycle(runs.values()):
            if all(each.load.poll() is not None for each in runs.values()):
                break
            running.send_signal(signal.SIGCONT)
            time.sleep(TURN_SECONDS)
            running.send_signal(signal.SIGSTOP)
        return {name: running.sample() for name, running in runs.items()}
