"""The reverse champion against searches that share no code with it."""
import itertools
import random
from typing import Iterator

from strength_tools import Bench, Figure, children_cpu_seconds, mean

Numbers = tuple[int, ...]


def flip(numbers: Numbers, count: int) -> Numbers:
    return numbers[:count][::-1] + numbers[count:]


def gaps(numbers: Numbers) -> int:
    """A lower bound on the moves needed."""
    return sum(abs(a - b) > 1 for a, b in zip(numbers, numbers[1:] + (len(numbers) + 1,)))


def can_sort(numbers: Numbers, gaps_left: int, moves: int) -> bool:
    """`numbers` ends with one more, which never moves."""
    if gaps_left == 0:
        return True
    for count in range(2, len(numbers)):
        after = (gaps_left - (abs(numbers[count - 1] - numbers[count]) > 1)
                 + (abs(numbers[0] - numbers[count]) > 1))
        if after < moves and can_sort(flip(numbers, count), after, moves - 1):
            return True
    return False


def fewest(numbers: Numbers) -> int:
    return next(moves for moves in itertools.count(gaps(numbers))
                if can_sort(numbers + (len(numbers) + 1,), gaps(numbers), moves))


def all_distances(size: int) -> dict[Numbers, int]:
    queue = [tuple(range(1, size + 1))]
    distances = {queue[0]: 0}
    for numbers in queue:
        for count in range(2, size + 1):
            if (after := flip(numbers, count)) not in distances:
                distances[after] = distances[numbers] + 1
                queue.append(after)
    return distances


def on_lists_of_nine(bench: Bench) -> Figure:
    distances = all_distances(9)
    unsorted = list(distances)[1:]
    lists = random.Random(bench.seed).sample(unsorted, min(bench.count(len(unsorted)),
                                                           len(unsorted)))
    legal = [str(count) for count in range(1, 10)]
    answers, _ = bench.ask("champion", [
        {"game": "reverse", "turn": 1, "seat": 0, "seed": 1, "time_ms": 1000, "legal": legal,
         "view": {"list": numbers}} for numbers in lists])
    wasted = sum(distances[flip(numbers, int(answer))] != distances[numbers] - 1
                 for numbers, answer in zip(lists, answers, strict=True))
    return Figure(f"wasted first moves on {len(lists)} lists of nine", wasted, digits=0, at_most=0)


def shuffles(bench: Bench, size: int, count: int) -> list[Numbers]:
    dice = random.Random(bench.seed)
    return [tuple(dice.sample(range(1, size + 1), size)) for _ in range(bench.count(count))]


def moves_made(bench: Bench, numbers: Numbers) -> int:
    game = bench.match("reverse", ["champion"], 1, list=",".join(map(str, numbers)))[0]
    return int(game["scores"][0])


def measure(bench: Bench) -> Iterator[Figure]:
    yield on_lists_of_nine(bench)
    lists = shuffles(bench, 30, 100)
    yield Figure(f"moves above the fewest, in all, on {len(lists)} lists of 30",
                 sum(moves_made(bench, numbers) - fewest(numbers) for numbers in lists),
                 digits=0, at_most=0)
    yield Figure("moves on the swapped pairs 2 1 4 3 ... 30 29",
                 moves_made(bench, tuple((place ^ 1) + 1 for place in range(30))), digits=0)
    lists = shuffles(bench, 64, 30)
    before = children_cpu_seconds()
    yield mean("moves above the lower bound on lists of 64",
               [moves_made(bench, numbers) - gaps(numbers) for numbers in lists], digits=2)
    yield Figure("CPU seconds for a whole game of 64",
                 (children_cpu_seconds() - before) / len(lists), digits=2)
    bots = ["champion", "casual", "greedy"]
    games = bench.match("reverse", bots, len(bots) * bench.count(300))[::len(bots)]
    for index, bot in enumerate(bots):
        yield mean(f"{bot}: moves on lists of nine", [game["scores"][index] for game in games],
                   digits=2)
