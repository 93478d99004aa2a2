"""A class hands in to a league all at once; then the league idles, and starts with more stored."""
import argparse
import shutil
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Callable, Iterator

from arena_tools import descendants
from league import Caller, League
from programs import STARTERS

BRAIN = (STARTERS / "sauehjerne.py").read_text()
HAND_INS_A_SECOND = 5
SECONDS_BETWEEN_TRIES = 2
IDLE_SECONDS = 10
GROWTH, ROUNDS, QUESTIONS = 10, 7, 20
GIVE_UP_SECONDS = 1800
misses = []


def report(what: str, figure: float, unit: str, most: float | None = None) -> None:
    is_missed = most is not None and figure > most
    target = "" if most is None else f"  (at most {most:g}{': MISSED' * is_missed})"
    print(f"{what:<58}{figure:9.2f} {unit}{target}", flush=True)
    misses.extend([what] * is_missed)


def seconds_of(action: Callable[..., object], *arguments: object) -> float:
    started = time.monotonic()
    action(*arguments)
    return time.monotonic() - started


@contextmanager
def running(folder: Path, *arguments: object) -> Iterator[League]:
    league = League(folder, "sheep", *arguments)
    try:
        yield league
    finally:
        league.stop()


def family(league: League) -> list[int]:
    return [league.popen.pid, *descendants(league.popen.pid)]


def megabytes(process: int, file: str, key: str) -> float:
    with suppress(OSError, IndexError):
        text = Path(f"/proc/{process}/{file}").read_text()
        return int(text.split(key)[1].split()[0]) * 1024 / 1e6
    return 0


def cpu_seconds(processes: list[int]) -> float:
    return sum(int(path.read_text().split()[0]) for process in processes
               for path in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e9


def wait_for(condition: Callable[[], bool]) -> None:
    give_up = time.monotonic() + GIVE_UP_SECONDS
    while not condition():
        if time.monotonic() > give_up:
            sys.exit("The league did not finish its games.")
        time.sleep(0.5)


def wait_until_settled(league: League) -> None:
    def is_settled() -> bool:
        board = league.teacher.call("standings")
        return not board["waiting"] and all(row["settled"] for row in board["standings"])

    time.sleep(2)  # for the standings to show the last hand-in
    wait_for(is_settled)


def rush(league: League, students: list[Caller]) -> None:
    trier, over = league.join("Trier"), threading.Event()
    memory, started = [0.0], time.monotonic()

    def keep_trying() -> list[float]:
        times = []
        while not over.wait(SECONDS_BETWEEN_TRIES):
            times.append(seconds_of(trier.try_out, BRAIN))
        return times

    def hand_in(number: int) -> float:
        due = started + number / HAND_INS_A_SECOND
        time.sleep(max(due - time.monotonic(), 0))
        students[number].hand_in(f"# {number}\n{BRAIN}", "sauehjerne.py")
        return time.monotonic() - due

    def all_have_a_figure() -> bool:
        memory.append(sum(megabytes(each, "smaps_rollup", "Pss:") for each in family(league)))
        rows = [row for row in league.rows().values() if not row["built_in"]]
        if any(row["faults"] or row["errors"] for row in rows):
            sys.exit("A brain failed in a game.")
        return len(rows) == len(students)

    with ThreadPoolExecutor(32) as pool:
        tries, receipts = pool.submit(keep_trying), pool.map(hand_in, range(len(students)))
        try:
            wait_for(all_have_a_figure)
        finally:
            over.set()
        took = time.monotonic() - started
    report("the slowest acknowledgement", max(receipts), "s", 1)
    report("from the first hand-in until all have a figure", took, "s", 120)
    report(f"the slowest of {len(tries.result())} tries meanwhile", max(tries.result()), "s", 3)
    report("the median try", statistics.median(tries.result()), "s")
    report("peak memory of the league's process", megabytes(league.popen.pid, "status", "VmHWM:"),
           "MB")
    report("peak memory with its servers, sandboxes and brains", max(memory), "MB", 150)


def idle(league: League) -> None:
    time.sleep(2)
    processes = family(league)
    before = cpu_seconds(processes)
    time.sleep(IDLE_SECONDS)
    report(f"CPU time in {IDLE_SECONDS} idle seconds, of {len(processes)} processes",
           1000 * (cpu_seconds(processes) - before), "ms", 10)


def time_start_and_answers(folder: Path, token: str) -> dict[str, float]:
    started = time.monotonic()
    with running(folder) as league:
        times = {"start": time.monotonic() - started}
        student = Caller(league, token)
        for reader, path in (student, "me"), (student, "standings"), \
                (league.teacher, "teacher/students"):
            times[f"/api/{path}"] = statistics.median(
                seconds_of(reader.ask, path) for _ in range(QUESTIONS))
    return times


def compare(small: Path, large: Path, token: str) -> None:
    rounds = [[time_start_and_answers(folder, token) for folder in (small, large)]
              for _ in range(ROUNDS)]
    for what in rounds[0][0]:
        milliseconds = 1000 * statistics.median(after[what] for _, after in rounds)
        report(f"{what} with {GROWTH} times the versions ({milliseconds:.1f} ms)",
               statistics.median(after[what] / before[what] for before, after in rounds), "times",
               1.3)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        with running(small) as league:
            students = [league.join(f"Student {number}") for number in range(count)]
            print(f"{count} students, {HAND_INS_A_SECOND} hand-ins a second")
            rush(league, students)
        with running(small, "--games", 3) as league:
            wait_until_settled(league)
        shutil.copytree(small, large)
        with running(large) as league:
            for student in students:
                for version in range(GROWTH - 1):
                    Caller(league, student.token).hand_in(f"# {version}\n{BRAIN}", "sauehjerne.py")
            wait_until_settled(league)
            idle(league)
        compare(small, large, students[0].token)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
