"""The pigtail champion against the exact values of solved positions, and against the other bots."""
import csv
import statistics
from pathlib import Path
from typing import Any, Iterator

from strength_tools import Bench, Figure, mean

SUITS = "SHCD"
Row = dict[str, str]


def question(row: Row) -> dict[str, Any]:
    """Ranks never matter, so the mover is given the lowest ones."""
    counts = {place: [int(row[f"{place}_{suit}"]) for suit in SUITS]
              for place in ("deck", "pile", "mine", "theirs")}
    legal = ["draw"] + [f"{suit}1" for suit, held in zip(SUITS, counts["mine"]) if held]
    return {"game": "pigtail", "turn": 1, "seat": 0, "seed": 1, "time_ms": 1000, "legal": legal,
            "view": {**counts, "top": row["top"]}}


def regret(row: Row, answer: str) -> float:
    values = {column: float(value) for column, value in row.items()
              if value and column.startswith(("play_", "draw"))}
    return max(values.values()) - values["draw" if answer == "draw" else f"play_{answer[0]}"]


def on_solved_positions(bench: Bench, path: Path) -> Iterator[Figure]:
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    rows = rows[:bench.count(len(rows))]
    questions = [question(row) for row in rows]
    for bot, target in ("counter", None), ("champion", 0.0003):
        answers, seconds = bench.ask(bot, questions)
        regrets = [regret(row, answer) for row, answer in zip(rows, answers, strict=True)]
        yield mean(f"{bot}: regret on solved positions", regrets, digits=6, at_most=target)
    yield Figure("champion: CPU ms a move on them", 1000 * seconds / len(rows), digits=2, at_most=2)


def score(bench: Bench, bot: str, rival: str, deals: int, **target: float) -> Figure:
    """Each deal is played from both seats, and the two games count as one sample."""
    scores = [game["scores"][0]
              for game in bench.match("pigtail", [bot, rival], 2 * bench.count(deals))]
    return mean(f"{bot} against {rival}, pairs of games",
                [statistics.fmean(pair) for pair in zip(scores[::2], scores[1::2])], **target)


def measure(bench: Bench) -> Iterator[Figure]:
    if path := bench.data_path("pigtail/positions.csv"):
        yield from on_solved_positions(bench, path)
    yield score(bench, "champion", "counter", 2000, at_least=0.92)
    yield score(bench, "champion", "casual", 250)
    yield score(bench, "casual", "counter", 1000)
    yield score(bench, "counter", "draw", 2000)
