"""The sheep champion alone and against rivals, on built-in, freshly drawn and course maps."""
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Iterator, Optional, Sequence

from sheep_maps import picture
from strength_tools import Bench, Figure, children_cpu_seconds, mean

Games = list[dict[str, Any]]

BUILT_IN = ["meadow", "pasture", "orchard", "clover", "pens", "burrows", "river", "rings",
            "commons", "maze"]
# Width, height, wolves, and how many such maps are drawn.
KINDS = [(18, 14, 1, 30), (18, 14, 4, 30), (32, 24, 3, 15), (64, 64, 1, 9), (64, 64, 8, 9)]


def play(bench: Bench, bots: Sequence[str], maps: Sequence[object], games_each: int) -> Games:
    games = [game for name in maps for game in bench.match("sheep", bots, games_each, map=name)]
    assert not any(any(game["faults"]) for game in games), f"a fault among {bots}"
    return games


def points(games: Games) -> list[float]:
    return [game["scores"][0] for game in games]


def drawn_maps(bench: Bench, folder: Path, count: int, *shape: int) -> list[Path]:
    paths = [folder / f"{number}.txt" for number in range(bench.count(count))]
    for number, path in enumerate(paths):
        path.write_text(picture(1000 * bench.seed + number, *shape))
    return paths


def graze(bench: Bench, path: Path) -> tuple[float, int, bool]:
    """The champion's points and moves, and whether it was caught, which only --verbose tells."""
    story = subprocess.check_output(
        [bench.programs / "parlor-arena", "match", "sheep", "champion", "--verbose",
         "--seed", str(bench.seed), "--set", f"map={path}"], text=True)
    ticks = [line for line in story.splitlines() if line.startswith("tick ")]
    assert "is caught" in ticks[-1] or "survives" in ticks[-1], f"a fault on {path}"
    return float(ticks[-1].rpartition("(")[2].rstrip(").")), len(ticks), "is caught" in ticks[-1]


def alone(bench: Bench, folder: Path) -> Iterator[Figure]:
    for width, height, wolves, count in KINDS:
        maps = drawn_maps(bench, folder, count, width, height, wolves)
        kind = f"{width}x{height}, {wolves} {'wolf' if wolves == 1 else 'wolves'}"
        before = children_cpu_seconds()
        scores, moves, captures = zip(*(graze(bench, path) for path in maps))
        seconds = children_cpu_seconds() - before
        forager = points(play(bench, ["forager"], maps, 1))
        yield Figure(f"{kind}: points", statistics.fmean(scores), digits=1)
        yield mean(f"{kind}: points more than forager",
                   [mine - theirs for mine, theirs in zip(scores, forager)], digits=1)
        yield Figure(f"{kind}: captures", sum(captures), digits=0)
        yield Figure(f"{kind}: CPU ms a move, server included", 1000 * seconds / sum(moves),
                     digits=1, at_most=20)


def on_course_maps(bench: Bench, maps: Sequence[Path]) -> Iterator[Figure]:
    for bot, target in (("champion", 404), ("forager", None), ("casual", None), ("voter", None)):
        by_map = [points(play(bench, [bot], [path], bench.count(20))) for path in maps]
        yield mean(f"{bot}: points on the {len(maps)} course maps",
                   [sum(deal) for deal in zip(*by_map)], digits=1, at_least=target)


def duels(bench: Bench, where: str, maps: Sequence[object], games_each: int,
          target: Optional[float] = 0.75, bot: str = "champion") -> Figure:
    """A shared first place is no win."""
    games = play(bench, [bot, "forager"], maps, games_each)
    return mean(f"{bot}: wins against forager, {where}",
                [float(game["ranks"] == [1, 2]) for game in games], digits=2, at_least=target)


def measure(bench: Bench) -> Iterator[Figure]:
    course = bench.data_path("sheep")
    if course:
        maps = sorted(course.glob("*.txt"))
        yield from on_course_maps(bench, maps)
        yield duels(bench, "course maps", maps, bench.count(20))
    yield duels(bench, "random maps", ["random"], bench.count(200))
    yield duels(bench, "built-in maps", BUILT_IN, bench.count(10))
    yield duels(bench, "random maps", ["random"], bench.count(200), None, "casual")
    with tempfile.TemporaryDirectory() as folder:
        yield duels(bench, "drawn maps", drawn_maps(bench, Path(folder), 60, 18, 14, 1, 2), 2)
        yield from alone(bench, Path(folder))
