"""`make bench`: Parlor beside a bare relay and Colyseus, interleaved, as medians and ratios."""
import argparse
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Callable, Optional

from rig import Rig
from trial import Sample, Trial, run_alone, run_in_turns

Cases = dict[str, Callable[[], Trial]]
Samples = dict[str, list[Sample]]


def compare_rates(rig: Rig, cases: Cases, runs: int) -> Samples:
    samples: Samples = {name: [] for name in cases}
    for _ in range(runs):
        for name, sample in run_in_turns({name: plan() for name, plan in cases.items()}).items():
            samples[name].append(sample)
        rig.remove_fresh_stores()
    for name, taken in samples.items():
        rates = [sample.rate for sample in taken]
        print(f"  {name:<52}{median(rates):>11,.0f}  ({min(rates):,.0f} to {max(rates):,.0f})")
    return samples


def ratios(ones: list[Sample], others: list[Sample]) -> list[float]:
    return [one.rate / other.rate for one, other in zip(ones, others)]


def judge(name: str, values: list[float], at_least: Optional[float] = None,
          at_most: Optional[float] = None) -> None:
    value = median(values)
    is_met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    target = f"at least {at_least}" if at_most is None else f"at most {at_most}"
    print(f"  {name:<52}{value:>11.2f}  ({min(values):.2f} to {max(values):.2f}), "
          f"target {target}{'' if is_met else ': MISSED'}")


def throughput(rig: Rig, runs: int) -> None:
    """Rounds of rps for each second of server CPU, with 200 matches at once"""
    cases: Cases = {
        "relay": rig.relay,
        "no store": lambda: rig.parlor(None),
        "store": lambda: rig.parlor(rig.fresh_store()),
        "64 a connection, no store": lambda: rig.parlor(None, per_connection=64),
        "64 a connection, store": lambda: rig.parlor(rig.fresh_store(), per_connection=64)}
    if reason := rig.install_colyseus():
        print(f"  Colyseus is skipped: {reason}.")
    else:
        cases["Colyseus"] = rig.colyseus
    samples = compare_rates(rig, cases, runs)
    for name, target in zip(list(cases)[1:], [0.85, 0.65, 6, 5]):
        judge(f"{name} / relay", ratios(samples[name], samples["relay"]), at_least=target)
    if not reason:
        judge("no store / Colyseus", ratios(samples["no store"], samples["Colyseus"]), at_least=3)


def crowd(rig: Rig, runs: int) -> None:
    """10,000 connections in 5,000 matches, a move a second each, with the store"""
    load = {"matches": 5000, "paced": True, "warm_up_ms": 3000, "measure_ms": 15000}
    samples: Samples = {"relay": [], "Parlor": []}
    for _ in range(runs):
        samples["relay"].append(run_alone(rig.relay(**load)))
        samples["Parlor"].append(run_alone(rig.parlor(rig.fresh_store(), **load)))
    for name, taken in samples.items():
        print(f"  {name}: {median(s.reveals / s.seconds for s in taken):,.0f} reveals a second, "
              f"99% within {median(s.p99_ms for s in taken):.2f} ms, "
              f"{median(s.cpu_seconds / s.seconds for s in taken):.0%} of a core")
    judge("99th percentile of a reveal beyond the relay's, ms",
          [parlor.p99_ms - relay.p99_ms for relay, parlor in zip(*samples.values())], at_most=10)
    judge("KB for a connection and its share of a match",
          [(s.bytes - s.idle_bytes) / 10_000 / 1000 for s in samples["Parlor"]], at_most=4)


def tls(rig: Rig, runs: int) -> None:
    """TLS against plain, with no store: rounds for each second of server CPU"""
    def play(**load: int) -> Callable[[], Trial]:
        return lambda: rig.parlor(None, **load)

    samples = compare_rates(rig, {
        "plain": play(), "TLS": play(tls=True),
        "64 a connection, plain": play(per_connection=64),
        "64 a connection, TLS": play(per_connection=64, tls=True)}, runs)
    for case, target in ("", 0.7), ("64 a connection, ", 0.9):
        judge(f"{case}TLS / plain", ratios(samples[case + "TLS"], samples[case + "plain"]),
              at_least=target)


def tls_crowd(rig: Rig, runs: int) -> None:
    """10,000 connections over TLS in 5,000 matches, a move a second each, with the store"""
    taken = [run_alone(rig.parlor(rig.fresh_store(), tls=True, matches=5000, paced=True,
                                  warm_up_ms=2000, measure_ms=3000)) for _ in range(runs)]
    judge("KB for a connection and its share of a match",
          [(s.bytes - s.idle_bytes) / 10_000 / 1000 for s in taken], at_most=32)


def tls_logins(rig: Rig, runs: int) -> None:
    """300 logins over TLS at once, beside 500 matches with a move a second, with the store"""
    def slowest(**load: int) -> float:
        return run_alone(rig.parlor(rig.fresh_store(), tls=True, matches=500, paced=True,
                                    warm_up_ms=2000, **load)).max_ms

    calm, rushed = zip(*((slowest(measure_ms=500), slowest(logins=300, measure_ms=200))
                         for _ in range(runs)))
    print(f"  with no logins, the slowest reveal takes {median(calm):.1f} ms")
    judge("the slowest reveal meanwhile, ms", list(rushed), at_most=50)


def spectators(rig: Rig, runs: int) -> None:
    """One map with 16 sheep and 500 spectators, at 5 ticks a second, with the store"""
    taken = [run_alone(rig.parlor(rig.fresh_store(), sheep=16, spectators=500, measure_ms=3000))
             for _ in range(runs)]
    print(f"  {median(s.reveals / s.seconds for s in taken):,.0f} views a second")
    judge("% of a core", [100 * s.cpu_seconds / s.seconds for s in taken], at_most=10)


def arena(rig: Rig, runs: int) -> None:
    """parlor-arena match pigtail counter draw --games 20000"""
    def seconds() -> float:
        began = time.monotonic()
        subprocess.run([str(rig.build / "bin" / "parlor-arena"), "match", "pigtail", "counter",
                        "draw", "--games", "20000"], check=True, capture_output=True)
        return time.monotonic() - began

    judge("seconds", [seconds() for _ in range(runs)], at_most=15)


def growth(rig: Rig, runs: int) -> None:
    """Ten times as much: rounds a second of server CPU, 64 matches a connection, with the store"""
    def play(history: Optional[Path] = None, /, **load: int) -> Callable[[], Trial]:
        return lambda: rig.parlor(rig.fresh_store(history), per_connection=64, **load)

    short, long = rig.scratch / "short.db", rig.scratch / "long.db"
    for store, matches in [(short, 20_000), (long, 200_000)]:
        run_alone(rig.parlor(store, per_connection=64, rounds=20, warm_up_ms=1,
                             until_finished=matches))
    cases = {"200 matches": play(), "2,000 matches": play(matches=2000),
             "100 rounds a match": play(rounds=100), "1,000 rounds a match": play(rounds=1000),
             "20,000 stored, 100 rounds a match": play(short, rounds=100),
             "200,000 stored, 100 rounds a match": play(long, rounds=100)}
    samples = compare_rates(rig, cases, runs)
    pairs = iter(samples.values())
    for name, small, large in zip(["matches", "rounds", "history"], pairs, pairs):
        judge(f"cost of a move with ten times the {name}", ratios(small, large), at_most=1.3)
    for name, taken in list(samples.items())[-2:]:
        print(f"  {name}: starts in {median(1000 * s.start_seconds for s in taken):.0f} ms "
              f"and {median(s.idle_bytes for s in taken) / 1e6:.1f} MB")


def main() -> None:
    parts = {part.__name__: part for part in [throughput, crowd, tls, tls_crowd, tls_logins,
                                              spectators, arena, growth]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--part", action="append", choices=parts)
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # Beside the build, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=given.build) as scratch:
        os.environ["XDG_STATE_HOME"] = str(Path(scratch).resolve())  # for the servers' keys
        for name in given.part or parts:
            print(parts[name].__doc__, flush=True)
            parts[name](Rig(given.build.resolve(), Path(scratch)), given.runs)


if __name__ == "__main__":
    main()
