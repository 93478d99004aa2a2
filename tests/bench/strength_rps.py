"""The rps champion against the classic bots, the sparring partners and recorded people."""
import random
import shlex
import statistics
import subprocess
from typing import Iterator

from strength_tools import Bench, Figure, mean

THROWS = ["rock", "paper", "scissors"]
CLASSICS = {"sequential": 0.99, "historian:2": 0.80, "most-common": None, "casual": None}


def sparring(bench: Bench) -> str:
    return str(bench.programs.parent / "bench" / "sparring")


def partner(bench: Bench, name: str) -> str:
    return f"exec:{shlex.quote(sparring(bench))} {name}"


def leads(bench: Bench, bot: str, opponent: str, games: int, rounds: int = 1000) -> list[float]:
    """Wins minus losses in each game."""
    played = bench.match("rps", [bot, opponent], games, rounds=rounds)
    assert not any(any(game["faults"]) for game in played), f"a fault against {opponent}"
    return [game["scores"][0] - game["scores"][1] for game in played]


def against_classics(bench: Bench) -> Iterator[Figure]:
    for opponent, target in CLASSICS.items():
        shares = [0.5 + lead / 2000 for lead in leads(bench, "champion", opponent, bench.count(20))]
        yield mean(f"share of the points against {opponent}", shares, at_least=target)


def against_partners(bench: Bench) -> Iterator[Figure]:
    listing = subprocess.check_output([sparring(bench)], text=True)
    groups = dict(line.split() for line in listing.splitlines())
    games = bench.count(6)
    results = {name: leads(bench, "champion", partner(bench, name), games) for name in groups}
    for group in ("tuning", "held-out"):
        members = [results[name] for name in groups if groups[name] == group]
        yield mean(f"wins minus losses against {len(members)} {group} partners",
                   [statistics.fmean(game) for game in zip(*members)], digits=0)
    # The lowest of many noisy means is too low, so the hardest partners are played afresh.
    afresh = Bench(bench.programs, bench.data, bench.sample, bench.seed + 1)
    for name in sorted(groups, key=lambda name: sum(results[name]))[:4]:
        yield mean(f"wins minus losses against {name}",
                   leads(afresh, "champion", partner(bench, name), bench.count(100)),
                   digits=0, at_least=-10)


def against_people(bench: Bench) -> Iterator[Figure]:
    path = bench.data_path("rps/humans.txt")
    if not path:
        return
    people = [line.split()[0] for line in path.read_text().splitlines() if line.strip()]
    for bot, target in (("champion", 27), ("casual", None)):
        rates = []
        for throws in people[:bench.count(len(people))]:
            replay = partner(bench, throws.translate(str.maketrans("rps", "012")))
            rates.append(100 * leads(bench, bot, replay, 1, len(throws))[0] / len(throws))
        yield mean(f"{bot}: wins minus losses per 100, recorded people", rates, digits=1,
                   at_least=target)
        if target:
            yield mean(f"{bot}: the same, on the file's even lines", rates[1::2], digits=1)


def speed(bench: Bench) -> Figure:
    dice = random.Random(bench.seed)
    rounds = bench.count(200_000)
    questions = [
        {"game": "rps", "turn": turn, "seat": 0, "seed": bench.seed, "time_ms": 1000,
         "legal": THROWS,
         "view": {"rounds": rounds, "last": None if turn == 1 else
                  {"mine": dice.choice(THROWS), "theirs": dice.choice(THROWS)}}}
        for turn in range(1, rounds + 1)]
    thinking = bench.ask("champion", questions)[1] - bench.ask("sequential", questions)[1]
    return Figure(f"CPU µs a move in a match of {rounds} rounds", 1e6 * thinking / rounds,
                  digits=1, at_most=50)


def measure(bench: Bench) -> Iterator[Figure]:
    yield from against_classics(bench)
    yield from against_partners(bench)
    yield from against_people(bench)
    yield speed(bench)
